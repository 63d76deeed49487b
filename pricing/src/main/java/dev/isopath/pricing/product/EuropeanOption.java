package dev.isopath.pricing.product;

import dev.isopath.pricing.payoff.Cashflows;
import dev.isopath.pricing.payoff.Paths;
import dev.isopath.pricing.payoff.Product;
import dev.isopath.pricing.payoff.Timeline;
import dev.isopath.pricing.payoff.Underlying;
import dev.isopath.pricing.terms.Time;

/** Pays max(S - K, 0) for a call and max(K - S, 0) for a put, where S is the price at expiry and K the strike. */
public record EuropeanOption(Underlying underlying, OptionType type, double strike, Time expiry, Time payment)
        implements Product {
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
    public Timeline timeline() {
        return Timeline.expiring(expiry).payingOn(payment).observing(underlying, expiry);
    }

    @Override
    public void pay(Paths paths, Cashflows out) {
        out.pay(payment, payoff(paths));
    }

    double[] payoff(Paths paths) {
        return type.exercise(paths, paths.at(underlying, expiry), paths.row(strike));
    }
}
