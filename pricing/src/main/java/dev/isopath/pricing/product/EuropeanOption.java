package dev.isopath.pricing.product;

import dev.isopath.pricing.payoff.TermSheet;
import dev.isopath.pricing.payoff.Underlying;
import dev.isopath.pricing.payoff.Value;
import dev.isopath.pricing.terms.Time;

/** Pays max(S - K, 0) for a call and max(K - S, 0) for a put, where S is the price at expiry and K the strike. */
public record EuropeanOption(Underlying underlying, OptionType type, double strike, Time expiry, Time payment)
        implements GraphProduct {
    public EuropeanOption {
        PriceLevels.requireStrike(underlying, strike);
    }

    /** An option that pays at expiry. */
    public static EuropeanOption of(Underlying underlying, OptionType type, double strike, Time expiry) {
        return new EuropeanOption(underlying, type, strike, expiry, expiry);
    }

    public EuropeanOption payingOn(Time payment) {
        return new EuropeanOption(underlying, type, strike, expiry, payment);
    }

    @Override
    public void describe(TermSheet sheet) {
        sheet.expires(expiry, payment);
        sheet.pay(payment, payoff(sheet));
    }

    Value payoff(TermSheet sheet) {
        return type.payoff(sheet.price(underlying, expiry), sheet.constant(strike));
    }
}
