package dev.isopath.pricing.product;

import dev.isopath.pricing.internal.Require;
import dev.isopath.pricing.payoff.Cashflows;
import dev.isopath.pricing.payoff.Paths;
import dev.isopath.pricing.payoff.Product;
import dev.isopath.pricing.payoff.Timeline;
import dev.isopath.pricing.payoff.Underlying;
import dev.isopath.pricing.terms.Time;

/** Pays a fixed amount if the price at expiry is above the strike (a call) or below it (a put). */
public record DigitalOption(
        Underlying underlying, OptionType type, double strike, double payout, Time expiry, Time payment)
        implements Product {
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
    public Timeline timeline() {
        return Timeline.expiring(expiry)
                .payingOn(payment)
                .observing(underlying, expiry)
                .withCashAmount(payout);
    }

    @Override
    public void pay(Paths paths, Cashflows out) {
        double[] payoff = type.exercise(paths, paths.at(underlying, expiry), paths.row(strike));
        for (int p = 0; p < payoff.length; p++) payoff[p] = payoff[p] > 0 ? payout : 0;
        out.pay(payment, payoff);
    }
}
