package dev.isopath.pricing.internal.estimator.barrier;

import dev.isopath.engine.internal.kernel.Normal;
import dev.isopath.pricing.internal.formula.Corridor;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A barrier on dates, as seen by a Brownian motion W with no drift. The log price at node i is its mean plus W there.
 *
 * @param clock the variance of W at each node, from 0 today to the final price
 * @param lower the level that W must stay above at each node; negative infinity where nothing is watched
 * @param upper the level that it must stay below
 * @param finalMean of the final log price
 * @param ifAlive paid if no level is hit
 * @param ifHit paid if one is, were it on the last date
 * @param earlier for each node, what a hit by then is worth more than a hit by the next date
 */
@SuppressWarnings("ArrayRecordComponent")
public record DatedBarrier(
        double[] clock,
        double[] lower,
        double[] upper,
        double finalMean,
        TerminalPayoff ifAlive,
        TerminalPayoff ifHit,
        double[] earlier) {
    private static final double FADING_HITS = 8;

    int steps() {
        return clock.length - 1;
    }

    double variance() {
        return clock[steps()];
    }

    boolean monitors(int node) {
        return lower[node] > Double.NEGATIVE_INFINITY || upper[node] < Double.POSITIVE_INFINITY;
    }

    int[] monitoredNodes() {
        return IntStream.rangeClosed(1, steps()).filter(this::monitors).toArray();
    }

    /** What staying alive is worth more than a hit. */
    TerminalPayoff difference() {
        return ifAlive.plus(-1, ifHit);
    }

    /** How far today's spot is inside the first date's levels, in deviations of the way there. */
    public double distance() {
        int first = monitoredNodes()[0];
        return Math.min(-lower[first], upper[first]) / Math.sqrt(clock[first]);
    }

    /** The value where only the final price is watched. */
    public double valueAtEndOnly() {
        double low = lower[steps()];
        double high = upper[steps()];
        return ifAlive.valueBetween(finalMean, variance(), low, high)
                + ifHit.valueBetween(finalMean, variance(), Double.NEGATIVE_INFINITY, low)
                + ifHit.valueBetween(finalMean, variance(), high, Double.POSITIVE_INFINITY);
    }

    /** The most that the difference can be worth on paths that hit, from a continuous barrier inside all the levels. */
    public double boundOnHit() {
        double slope = ContinuousBarrierControl.slope(this);
        double low = Double.NEGATIVE_INFINITY;
        double high = Double.POSITIVE_INFINITY;
        double chances = 0;
        for (int node : monitoredNodes()) {
            low = Math.max(low, lower[node] - slope * clock[node]);
            high = Math.min(high, upper[node] - slope * clock[node]);
            chances += outside(node);
        }
        double bound = onEvent(chances);
        if (low < 0 && high > 0) {
            Corridor corridor = new Corridor(-slope, variance(), low, high);
            bound = Math.min(bound, difference().magnitude().value(finalMean + slope * variance(), corridor::ifHit));
        }
        return bound + boundOnEarlier();
    }

    /**
     * Between two levels, hits of the nearer give the paths a sound spread, which hides that they have hardly met the further. So
     * each level adds a third of the most that its hits can be worth, which fades once some paths are expected to hit it.
     */
    double unseenError(long paths) {
        int first = monitoredNodes()[0];
        if (Double.isInfinite(lower[first]) || Double.isInfinite(upper[first])) return 0;
        double[] below = new double[clock.length];
        double[] above = new double[clock.length];
        Arrays.fill(below, Double.NEGATIVE_INFINITY);
        Arrays.fill(above, Double.POSITIVE_INFINITY);
        return StrictMath.hypot(unseenError(lower, above, paths), unseenError(below, upper, paths));
    }

    private double unseenError(double[] low, double[] high, long paths) {
        TerminalPayoff nothing = new TerminalPayoff(1, 1, 0, 0);
        DatedBarrier touch =
                new DatedBarrier(clock, low, high, finalMean, nothing.plusCash(1), nothing, new double[clock.length]);
        double hits = paths * touch.boundOnHit();
        double worth = new DatedBarrier(clock, low, high, finalMean, ifAlive, ifHit, earlier).boundOnHit();
        return worth / 3 * StrictMath.exp(-hits / FADING_HITS);
    }

    /** The most that it can be worth on paths that stay alive: they must pass the hardest date, and the last. */
    public double boundOnAlive() {
        double atEnd = difference().magnitude().valueBetween(finalMean, variance(), lower[steps()], upper[steps()]);
        return Math.min(atEnd, onEvent(chanceOfHardestDate())) + boundOnEarlier();
    }

    /** Only a guide. Between two levels w apart, the living thin out by pi^2 / (2 w^2) for each unit of variance. */
    double roughChanceAlive() {
        int[] nodes = monitoredNodes();
        double decay = 0;
        for (int i = 1; i < nodes.length; i++) {
            double variance = clock[nodes[i]] - clock[nodes[i - 1]];
            double width = upper[nodes[i]]
                    - lower[nodes[i]]
                    + 2 * ContinuousBarrierControl.CONTINUITY_CORRECTION * Math.sqrt(variance);
            decay += Math.PI * Math.PI / 2 * variance / (width * width);
        }
        return chanceOfHardestDate() * StrictMath.exp(-decay);
    }

    private double chanceOfHardestDate() {
        return Arrays.stream(monitoredNodes()).mapToDouble(this::inside).min().orElseThrow();
    }

    /**
     * By each date, the chance of a hit is between the largest of the dates' own chances and their sum. The paths may
     * show no hit at all where one is rare, and nothing else where it is nearly sure.
     */
    private double boundOnEarlier() {
        double bound = 0;
        double largest = 0;
        double sum = 0;
        for (int node = 1; node <= steps(); node++) {
            if (earlier[node] == 0) continue;
            largest = Math.max(largest, outside(node));
            sum += outside(node);
            bound += Math.abs(earlier[node]) * (largest > 0.5 ? 1 - largest : Math.min(1, sum));
        }
        return bound;
    }

    /** By Cauchy and Schwarz, the most that the difference is worth on an event of some chance. */
    private double onEvent(double chance) {
        TerminalPayoff size = difference().magnitude();
        double option = size.sign() > 0 ? StrictMath.exp(finalMean + variance()) : size.strike();
        double anyway = size.valueAnyway(finalMean, variance());
        return Math.min(
                anyway, (size.units() == 0 ? 0 : size.units() * option * Math.sqrt(chance)) + size.cash() * chance);
    }

    private double inside(int node) {
        double deviation = Math.sqrt(clock[node]);
        return Normal.between(lower[node] / deviation, upper[node] / deviation);
    }

    private double outside(int node) {
        double deviation = Math.sqrt(clock[node]);
        return Normal.cdf(lower[node] / deviation) + Normal.cdf(-upper[node] / deviation);
    }
}
