package dev.isopath.pricing.product;

import dev.isopath.pricing.payoff.Cashflows;
import dev.isopath.pricing.payoff.Paths;
import dev.isopath.pricing.payoff.Series;
import dev.isopath.pricing.payoff.Underlying;
import java.util.Arrays;
import java.util.List;

/** Walks one block of paths through an {@link Autocallable}'s observation dates. */
final class AutocallPayoff {
    /** A fixing of 70.7 is at 70% of 101, although the quotient rounds to one side of 0.7. */
    private static final double ROUND_OFF = 1e-14;

    private final Autocallable note;
    private final Paths paths;
    private final Underlying[] assets;
    private final Series[] observed;
    private final double[][] initial;

    AutocallPayoff(Autocallable note, Paths paths) {
        this.note = note;
        this.paths = paths;
        assets = note.underlyings().stream().map(Underlying::of).toArray(Underlying[]::new);
        observed = new Series[assets.length];
        initial = new double[assets.length][];
        for (int a = 0; a < assets.length; a++) {
            observed[a] = paths.along(assets[a], note.observations());
            initial[a] = note.initial() instanceof Autocallable.InitialFixing.On on
                    ? paths.at(assets[a], on.strikeDate())
                    : paths.row(((Autocallable.InitialFixing.Levels) note.initial())
                            .levels()
                            .get(a));
        }
    }

    void pay(Cashflows out) {
        double[] alive = paths.row(1);
        double[] missed = paths.row(0);
        double[] worst = paths.row(0);
        double[] cash = paths.row(0);
        int dates = observed[0].dates();
        for (int date = 0; date < dates; date++) {
            Arrays.fill(worst, Double.POSITIVE_INFINITY);
            for (int a = 0; a < assets.length; a++) keepWorst(worst, observed[a].prices(date), initial[a]);
            boolean anyAlive = observe(date, worst, alive, missed, cash);
            out.pay(paths.time(note.payments(), date), cash);
            if (!anyAlive) {
                paths.note("called on " + paths.time(note.observations(), date));
                return;
            }
        }
        double[] redemption = redemption(worst);
        for (int p = 0; p < cash.length; p++) cash[p] = alive[p] * note.nominal() * redemption[p];
        out.pay(note.payments().end(), cash);
    }

    /** Sets one date's cash, and says whether any path is left uncalled. */
    private boolean observe(int date, double[] worst, double[] alive, double[] missed, double[] cash) {
        double callLevel = onDate(note.callLevels(), date) * (1 - ROUND_OFF);
        double couponBarrier = onDate(note.coupon().barriers(), date) * (1 - ROUND_OFF);
        double rate = note.coupon().rate();
        double memory = note.coupon().memory() ? 1 : 0;
        double survivors = 0;
        for (int p = 0; p < cash.length; p++) {
            double pays = worst[p] >= couponBarrier ? 1 : 0;
            double called = worst[p] >= callLevel ? 1 : 0;
            cash[p] = alive[p] * note.nominal() * (pays * rate * (1 + missed[p]) + called);
            missed[p] = memory * (1 - pays) * (missed[p] + 1);
            alive[p] *= 1 - called;
            survivors += alive[p];
        }
        return survivors > 0;
    }

    /** The fraction of the nominal that an uncalled note repays, given its final performance. */
    private double[] redemption(double[] last) {
        double[] repaid = paths.row(1);
        if (note.put().isEmpty()) return repaid;
        Autocallable.KnockInPut put = note.put().get();
        double[] lowest = lowest(put, last);
        double barrier = put.barrier() * (1 + ROUND_OFF);
        for (int p = 0; p < repaid.length; p++) {
            if (lowest[p] <= barrier) repaid[p] = Math.min(1, last[p] / put.strike());
        }
        return repaid;
    }

    private double[] lowest(Autocallable.KnockInPut put, double[] last) {
        if (put.monitoring().isEmpty()) return last;
        double[] lowest = paths.row(Double.POSITIVE_INFINITY);
        Series[] watched = new Series[assets.length];
        for (int a = 0; a < assets.length; a++) {
            watched[a] = paths.along(assets[a], put.monitoring().get());
            double level = put.barrier() * initial[a][0] * (1 + ROUND_OFF);
            if (watched[a].alreadyHit(level, Double.POSITIVE_INFINITY)) return paths.row(0);
        }
        for (int a = 0; a < assets.length; a++) keepWorst(lowest, watched[a].lowest(), initial[a]);
        return lowest;
    }

    private static void keepWorst(double[] worst, double[] prices, double[] initial) {
        for (int p = 0; p < worst.length; p++) worst[p] = Math.min(worst[p], prices[p] / initial[p]);
    }

    private static double onDate(List<Double> levels, int date) {
        return levels.get(levels.size() == 1 ? 0 : date);
    }
}
