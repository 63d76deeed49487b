package dev.isopath.pricing.internal.path;

import static dev.isopath.engine.internal.kernel.Rows.LANES;
import static java.lang.Math.fma;

import dev.isopath.engine.internal.kernel.Rows;
import dev.isopath.engine.internal.kernel.Scratch;
import java.util.Arrays;

/** What a Brownian motion does between two known values, a step's variance apart. One instance serves one thread. */
final class BridgeRows {
    /** exp of this is lost beside 1, and stays clear of the slow numbers near zero. */
    private static final double NEGLIGIBLE = -80;

    /** With more variance than this times the corridor's width squared, the chance of staying in is below 1e-20. */
    private static final double WIDEST = 10;

    private final Scratch scratch;
    private final double[] before;
    private final double[] after;
    private final double[] rate;
    private final double[] term;
    private final double[] stays;

    BridgeRows(Scratch scratch) {
        this.scratch = scratch;
        before = scratch.keptRow();
        after = scratch.keptRow();
        rate = scratch.keptRow();
        term = scratch.keptRow();
        stays = scratch.keptRow();
    }

    /** Zeroes the paths that are on or beyond a level. */
    static void keepInside(double[] lowest, double[] highest, double lower, double upper, double[] alive) {
        for (int p = 0; p < LANES; p++) alive[p] = lowest[p] > lower && highest[p] < upper ? alive[p] : 0;
    }

    /**
     * Where volatility depends on the price, what counts is the variance half way to the level that may be reached. Using
     * that of the step itself would bias a barrier in proportion to the step.
     */
    static void lean(double[] from, double[] to, double[] levels, double[] skew, double[] variance) {
        for (int p = 0; p < LANES; p++) levels[p] = skew[p] * fma(-0.25, from[p] + to[p], 0.5 * levels[p]);
        for (int p = 0; p < LANES; p++) {
            variance[p] += Math.max(Math.min(levels[p], variance[p]), -0.5 * variance[p]);
        }
    }

    /** The level that each path is nearer to. At least one must be finite. */
    static void nearer(double[] x, double lower, double upper, double[] out) {
        double centre = (lower + upper) / 2;
        if (Double.isInfinite(centre)) Arrays.fill(out, centre > 0 ? lower : upper);
        else for (int p = 0; p < LANES; p++) out[p] = x[p] < centre ? lower : upper;
    }

    /** Multiplies by the chance of staying strictly between two levels, of which one may be infinite. */
    void keepSurvivors(double[] from, double[] to, double[] variance, double lower, double upper, double[] alive) {
        boolean hasLower = lower > Double.NEGATIVE_INFINITY;
        if (!hasLower && upper == Double.POSITIVE_INFINITY) return;
        double width = upper - lower;
        distances(from, hasLower ? lower : upper, hasLower ? 1 : -1, width, before);
        distances(to, hasLower ? lower : upper, hasLower ? 1 : -1, width, after);
        double most = WIDEST * width * width;
        for (int p = 0; p < LANES; p++) rate[p] = -2 / Math.min(variance[p] + 1e-200, most);
        Arrays.fill(stays, 1);
        addReflection(0);
        if (width < Double.POSITIVE_INFINITY) {
            addImages(variance, width);
            keepInside(from, from, lower, upper, alive);
            keepInside(to, to, lower, upper, alive);
        }
        Rows.clamp(stays, 0, 1);
        Rows.multiply(alive, stays, alive);
    }

    /**
     * The extreme over the step, drawn exactly from uniforms U: the mean of the ends, plus or minus
     * sqrt(difference^2 - 2 variance log U) / 2.
     */
    double[] extremes(double side, double[] from, double[] to, double[] variance, double[] logUniforms) {
        for (int p = 0; p < LANES; p++) {
            double gap = to[p] - from[p];
            term[p] = 0.5 * fma(side, Math.sqrt(fma(-2 * variance[p], logUniforms[p], gap * gap)), from[p] + to[p]);
        }
        return term;
    }

    /**
     * With a and b the ends' distances from the lower level and w the width, the chance is the sum over all k of
     * exp(-2 k w (k w + b - a) / v) - exp(-2 (a + k w) (b + k w) / v). Terms are taken until they are below 1e-17.
     */
    private void addImages(double[] variance, double width) {
        double largest = 0;
        for (double v : variance) largest = Math.max(largest, v);
        int images = 1 + (int) Math.sqrt(20 * Math.min(largest / (width * width), WIDEST));
        for (int k = -images; k <= images; k++) {
            if (k == 0) continue;
            double shift = k * width;
            addReflection(shift);
            for (int p = 0; p < LANES; p++) {
                term[p] = Math.max(rate[p] * shift * (shift + after[p] - before[p]), NEGLIGIBLE);
            }
            scratch.kernels().addExp(1, term, stays);
        }
    }

    private void addReflection(double shift) {
        for (int p = 0; p < LANES; p++) {
            term[p] = Math.max(rate[p] * (before[p] + shift) * (after[p] + shift), NEGLIGIBLE);
        }
        scratch.kernels().addExp(-1, term, stays);
    }

    private static void distances(double[] x, double level, double side, double width, double[] out) {
        for (int p = 0; p < LANES; p++) out[p] = Math.min(Math.max(side * (x[p] - level), 0), width);
    }
}
