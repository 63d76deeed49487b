package dev.isopath.pricing.internal.formula;

import dev.isopath.engine.internal.kernel.Normal;

/**
 * A Brownian motion X from 0, monitored continuously between two levels, by the method of images. Time is measured in
 * variance.
 *
 * @param drift of X, a unit of variance
 * @param lower below 0, or negative infinity
 * @param upper above 0, or positive infinity
 */
public record Corridor(double drift, double variance, double lower, double upper) {
    /** With more variance than this times the width squared, the probability of staying in is below 1e-25. */
    private static final double WIDEST = 12;

    /** E[exp(power X); from &lt; X &lt; to, and no level was hit], with X at the end. */
    public double ifAlive(double power, double from, double to) {
        if (isTooNarrow()) return 0;
        double low = Math.max(from, lower);
        double high = Math.min(to, upper);
        return Math.max(0, free(0, power, low, high) - images(power, low, high));
    }

    /** The same over the paths that hit. It is not found by subtraction, so a far barrier keeps its digits. */
    public double ifHit(double power, double from, double to) {
        if (isTooNarrow()) return free(0, power, from, to);
        return free(0, power, from, Math.min(to, lower))
                + free(0, power, Math.max(from, upper), to)
                + images(power, Math.max(from, lower), Math.min(to, upper));
    }

    public double hitProbability() {
        return variance > 0 ? ifHit(0, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY) : 0;
    }

    /**
     * The value of 1 paid at the hit, where interest accrues evenly to a total by the end. By parts it is D H at the end
     * plus the integral of r D H, for discount factor D and probability of a hit H: a form that holds for negative rates too.
     */
    public double discountedHit(double accrual) {
        // With time as a square, the integrand is gentler at the start.
        double early = accrual == 0
                ? 0
                : Quadrature.overUnitInterval(s -> 2
                        * s
                        * StrictMath.exp(-Math.abs(accrual) * (accrual > 0 ? s * s : 1 - s * s))
                        * new Corridor(drift, variance * s * s, lower, upper).hitProbability());
        return StrictMath.exp(-accrual) * hitProbability() + accrual * StrictMath.exp(Math.max(0, -accrual)) * early;
    }

    private boolean isTooNarrow() {
        return variance > WIDEST * (upper - lower) * (upper - lower);
    }

    /** What the reflections take from the free motion. They are summed until they fall below 1e-17 of it. */
    private double images(double power, double from, double to) {
        double width = upper - lower;
        if (width == Double.POSITIVE_INFINITY) {
            double level = lower > Double.NEGATIVE_INFINITY ? lower : upper;
            return Double.isFinite(level) ? free(2 * level, power, from, to) : 0;
        }
        double sum = 0;
        for (int k = (int) (Math.sqrt(20 * variance) / width) + 1; k >= 0; k--) {
            double shift = 2 * k * width;
            sum += free(2 * lower - shift, power, from, to) + free(2 * upper + shift, power, from, to);
            sum -= free(shift + 2 * width, power, from, to) + free(-shift - 2 * width, power, from, to);
        }
        return sum;
    }

    /** E[exp(power X); from &lt; X &lt; to] for a motion that starts elsewhere, weighted by exp(drift start). */
    private double free(double start, double power, double from, double to) {
        double mean = start + drift * variance;
        double centre = mean + power * variance;
        double standardDeviation = Math.sqrt(variance);
        return Normal.scaledBetween(
                drift * start + power * (mean + power * variance / 2),
                (from - centre) / standardDeviation,
                (to - centre) / standardDeviation);
    }
}
