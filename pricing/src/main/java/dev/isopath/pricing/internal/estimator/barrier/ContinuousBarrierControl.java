package dev.isopath.pricing.internal.estimator.barrier;

import dev.isopath.pricing.internal.formula.Corridor;

/**
 * A continuous barrier that is hit on nearly the same paths as a dated one, and has a closed form: the straight line
 * that best fits the dated levels, each moved outwards by 0.5826 step deviations (Broadie, Glasserman and Kou). A poor
 * fit costs variance, never bias.
 *
 * @param lower the level for W today; it moves by the slope for each unit of variance
 */
public record ContinuousBarrierControl(double slope, double lower, double upper) {
    static final double CONTINUITY_CORRECTION = 0.5825971579390107;

    /** With fewer dates, Sobol points alone do better. */
    private static final int FEWEST_DATES = 64;

    /** In a corridor of this many step deviations, no step touches both sides. */
    private static final double NARROWEST = 10;

    /** In step deviations. */
    private static final double WORST_FIT = 1;

    public static ContinuousBarrierControl of(DatedBarrier barrier) {
        double slope = slope(barrier);
        return new ContinuousBarrierControl(
                slope, intercept(barrier, barrier.lower(), -1, slope), intercept(barrier, barrier.upper(), 1, slope));
    }

    /** Whether the control is valid and worth its cost: the dates must be many and run from today to the final price. */
    public static boolean suits(DatedBarrier barrier) {
        if (barrier.steps() < FEWEST_DATES || barrier.monitoredNodes().length < barrier.steps()) return false;
        ContinuousBarrierControl control = of(barrier);
        double longest = 0;
        double misfit = 0;
        for (int node = 1; node <= barrier.steps(); node++) {
            longest = Math.max(longest, barrier.clock()[node] - barrier.clock()[node - 1]);
            boolean down = control.lower > Double.NEGATIVE_INFINITY;
            double level = moved(barrier, down ? barrier.lower() : barrier.upper(), down ? -1 : 1, node);
            double gap = level - (down ? control.lower : control.upper) - control.slope * barrier.clock()[node];
            misfit += gap * gap;
        }
        double deviation = Math.sqrt(longest);
        return Math.min(-control.lower, control.upper) > deviation
                && control.upper - control.lower > NARROWEST * deviation
                && misfit < WORST_FIT * WORST_FIT * barrier.variance()
                && longest < 8 * barrier.variance() / barrier.steps();
    }

    /** The value of the difference between staying alive and a hit, on the paths that hit the control or that do not. */
    double value(DatedBarrier barrier, boolean onHit) {
        Corridor corridor = new Corridor(-slope, barrier.variance(), lower, upper);
        return barrier.difference()
                .value(barrier.finalMean() + slope * barrier.variance(), onHit ? corridor::ifHit : corridor::ifAlive);
    }

    /** The least-squares slope of the levels against the variance. */
    static double slope(DatedBarrier barrier) {
        int[] nodes = barrier.monitoredNodes();
        double[] levels = barrier.lower()[nodes[0]] > Double.NEGATIVE_INFINITY ? barrier.lower() : barrier.upper();
        double centre = 0;
        for (int node : nodes) centre += barrier.clock()[node] / nodes.length;
        double covariance = 0;
        double variance = 0;
        for (int node : nodes) {
            double time = barrier.clock()[node] - centre;
            covariance += time * (levels[node] - levels[nodes[0]]);
            variance += time * time;
        }
        return variance > 1e-20 * centre * centre ? covariance / variance : 0;
    }

    private static double intercept(DatedBarrier barrier, double[] levels, double side, double slope) {
        double sum = 0;
        for (int node = 1; node <= barrier.steps(); node++) {
            sum += moved(barrier, levels, side, node) - slope * barrier.clock()[node];
        }
        return sum / barrier.steps();
    }

    private static double moved(DatedBarrier barrier, double[] levels, double side, int node) {
        double variance = Math.max(0, barrier.clock()[node] - barrier.clock()[node - 1]);
        return levels[node] + side * CONTINUITY_CORRECTION * Math.sqrt(variance);
    }
}
