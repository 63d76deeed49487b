package example;

import dev.isopath.pricing.Pricer;
import dev.isopath.pricing.Valuation;
import dev.isopath.pricing.market.Market;
import dev.isopath.pricing.payoff.Underlying;
import dev.isopath.pricing.product.AsianOption;
import dev.isopath.pricing.product.OptionType;
import dev.isopath.pricing.terms.Schedule;
import dev.isopath.pricing.terms.Time;

/** Prints the price of a one-year Asian call with 12 fixings, and its standard error. */
public final class PriceAsian {
    public static void main(String[] args) {
        Schedule monthly = Schedule.evenly(12, Time.years(1));
        AsianOption asian = AsianOption.fixedStrike(Underlying.of("ACME"), OptionType.CALL, 100, monthly);
        try (Pricer pricer = Pricer.create()) {
            Valuation valuation = pricer.price(asian, Market.flat("ACME", 100, 0.05, 0.2));
            System.out.println(valuation.price() + " " + valuation.standardError());
        }
    }
}
