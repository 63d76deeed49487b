package dev.isopath.pricing.product;

import dev.isopath.pricing.internal.Require;
import dev.isopath.pricing.payoff.TermSheet;
import dev.isopath.pricing.payoff.Underlying;
import dev.isopath.pricing.payoff.Value;
import dev.isopath.pricing.terms.Time;

/** Pays a fixed amount if the price at expiry is above the strike (a call) or below it (a put). */
public record DigitalOption(
        Underlying underlying, OptionType type, double strike, double payout, Time expiry, Time payment)
        implements GraphProduct {
    public DigitalOption {
        PriceLevels.requireStrike(underlying, strike);
        Require.positive("payout", payout);
    }

    /** A digital that pays at expiry. */
    public static DigitalOption of(Underlying underlying, OptionType type, double strike, double payout, Time expiry) {
        return new DigitalOption(underlying, type, strike, payout, expiry, expiry);
    }

    public DigitalOption payingOn(Time payment) {
        return new DigitalOption(underlying, type, strike, payout, expiry, payment);
    }

    @Override
    public void describe(TermSheet sheet) {
        sheet.expires(expiry, payment);
        sheet.cashAmount(payout);
        Value price = sheet.price(underlying, expiry);
        sheet.pay(
                payment,
                sheet.constant(payout).when(type == OptionType.CALL ? price.above(strike) : price.below(strike)));
    }
}
