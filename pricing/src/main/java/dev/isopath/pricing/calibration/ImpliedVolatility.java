package dev.isopath.pricing.calibration;

import dev.isopath.pricing.internal.market.MarketReading;
import dev.isopath.pricing.internal.market.TradeMarket;
import dev.isopath.pricing.internal.smile.TimeValue;
import dev.isopath.pricing.market.Market;
import dev.isopath.pricing.product.OptionType;
import dev.isopath.pricing.terms.Time;
import java.util.List;
import java.util.OptionalDouble;

/**
 * Black's formula inverted, for the European options of one expiry.
 *
 * @param years to the expiry
 * @param discount today's value of 1 paid at the expiry
 */
public record ImpliedVolatility(double years, double forward, double discount) {
    /** On the forward that a market gives an underlying, which needs no volatility there. */
    public static ImpliedVolatility at(Market market, String underlying, Time expiry) {
        double years = expiry.yearsFrom(market.date());
        TradeMarket read = new MarketReading(market, List.of(underlying)).upTo(years, false, false, note -> {});
        return new ImpliedVolatility(
                years, StrictMath.exp(read.logForwards(0, new double[] {years})[0]), read.discount(years));
    }

    /** The volatility that gives an option's price. Empty if none does. */
    public OptionalDouble of(OptionType type, double strike, double price) {
        double timeValue = price / discount - Math.max(type.sign() * (forward - strike), 0);
        if (!(timeValue > 0 && timeValue < Math.min(forward, strike))) return OptionalDouble.empty();
        return OptionalDouble.of(
                TimeValue.standardDeviation(StrictMath.log(strike / forward), timeValue / forward) / Math.sqrt(years));
    }
}
