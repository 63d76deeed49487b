package dev.isopath.bench;

import dev.isopath.pricing.payoff.Cashflows;
import dev.isopath.pricing.payoff.Paths;
import dev.isopath.pricing.payoff.Product;
import dev.isopath.pricing.payoff.Series;
import dev.isopath.pricing.payoff.Timeline;
import dev.isopath.pricing.payoff.Underlying;
import dev.isopath.pricing.terms.Schedule;

/** An Asian call that is knocked out if its running average falls to a level. */
record KnockOutAsian(Underlying underlying, double strike, double level, Schedule fixings) implements Product {
    @Override
    public Timeline timeline() {
        return Timeline.expiring(fixings.end()).observing(underlying, fixings).withLevel(underlying, level);
    }

    @Override
    public void pay(Paths paths, Cashflows out) {
        Series fixed = paths.along(underlying, fixings);
        double[] sum = paths.row(0);
        double[] lowestAverage = paths.row(Double.POSITIVE_INFINITY);
        for (int date = 0; date < fixed.dates(); date++) {
            accrue(fixed.prices(date), 1.0 / (date + 1), sum, lowestAverage);
        }
        double[] payoff = paths.row(0);
        for (int p = 0; p < payoff.length; p++) {
            payoff[p] = lowestAverage[p] > level ? Math.max(sum[p] / fixed.dates() - strike, 0) : 0;
        }
        out.pay(fixings.end(), payoff);
    }

    /** A short loop in a method of its own is what the JIT compiler turns into SIMD. */
    private static void accrue(double[] price, double share, double[] sum, double[] lowestAverage) {
        for (int p = 0; p < sum.length; p++) {
            sum[p] += price[p];
            lowestAverage[p] = Math.min(lowestAverage[p], sum[p] * share);
        }
    }
}
