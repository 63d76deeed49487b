package dev.isopath.engine.internal.model;

import static dev.isopath.engine.internal.kernel.Rows.LANES;
import static java.lang.Math.fma;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;

/**
 * One time step of a martingale whose volatility depends on its log k, tabulated over k.
 *
 * <p>On a unit normal z the log moves by b z + c z^2, less the log of the mean of its exponential. With w(k) the expected
 * variance over the step, c = w' / 4 and b^2 = w (1 - 2 c) - 2 c^2 match the first three cumulants of the true move, which
 * makes the scheme second order. Since w is an average over where the path may go, a rough volatility does no harm.
 */
public final class LocalStep {
    /** Keeps {@link #move}'s series good to 1e-7. Only a step that is far too long reaches it. */
    private static final double MOST_BEND = 0.05;

    private static final int CELLS = 512;

    private final double lowest;
    private final double cellsAUnit;
    private final int cells;
    /** For each cell, b and then c as an intercept and a slope in the position. The last cell is the flat far end. */
    private final double[] table;

    private LocalStep(double lowest, double width, double[] variances) {
        this.lowest = lowest;
        cells = variances.length - 1;
        cellsAUnit = 1 / width;
        table = new double[4 * variances.length];
        for (int i = cells; i >= 0; i--) {
            double w = variances[i];
            double slope = i == 0 || i == cells ? 0 : (variances[i + 1] - variances[i - 1]) / (2 * width);
            double limit = Math.min(MOST_BEND, Math.sqrt(w) / 4);
            double c = Math.max(-limit, Math.min(limit, slope / 4));
            setLine(4 * i, i, Math.sqrt(w * (1 - 2 * c) - 2 * c * c));
            setLine(4 * i + 2, i, c);
        }
    }

    /** The exact step of a lognormal. */
    public static LocalStep lognormal(double variance) {
        return new LocalStep(0, 1, new double[] {variance});
    }

    /** Takes the variance over the step of a path that stays at k. It is constant beyond the lowest and the highest k. */
    public static LocalStep of(DoubleUnaryOperator variance, double lowest, double highest) {
        double from = lowest - 4 * Math.sqrt(variance.applyAsDouble(lowest));
        double to = highest + 4 * Math.sqrt(variance.applyAsDouble(highest));
        double width = (to - from) / CELLS;
        double[] frozen = new double[CELLS + 1];
        Arrays.setAll(frozen, i -> variance.applyAsDouble(from + i * width));
        return new LocalStep(from, width, expected(frozen, width));
    }

    /**
     * Solves w - (v / 4) (w'' - w') = v, which is one implicit half step of the backward equation. Its matrix keeps every
     * w between the least and the greatest v.
     */
    private static double[] expected(double[] v, double width) {
        double[] w = v.clone();
        double[] ratios = new double[v.length];
        double tilt = Math.min(1, width / 2);
        for (int i = 1; i < CELLS; i++) {
            double diffusion = v[i] / (4 * width * width);
            double below = diffusion * (1 + tilt);
            double pivot = 1 + 2 * diffusion - below * ratios[i - 1];
            ratios[i] = diffusion * (1 - tilt) / pivot;
            w[i] = (v[i] + below * w[i - 1]) / pivot;
        }
        for (int i = CELLS - 1; i > 0; i--) w[i] += ratios[i] * w[i + 1];
        return w;
    }

    /** Sets one cell's line through a value at its start, and that at the start of the next cell. */
    private void setLine(int at, int cell, double value) {
        double slope = cell == cells ? 0 : fma(cell + 1.0, table[at + 5], table[at + 4]) - value;
        table[at] = fma(-slope, cell, value);
        table[at + 1] = slope;
    }

    /** Fills b and c for log prices whose k is measured from an origin. The logs may be in c. */
    void lookUp(double[] logs, double origin, double[] b, double[] c) {
        positions(logs, cellsAUnit, -(origin + lowest) * cellsAUnit, cells, b);
        interpolate(table, b, c);
    }

    /** Takes the step. The normals may be in {@code to}, and b is overwritten. */
    static void move(double[] from, double drift, double[] b, double[] c, double[] z, double[] to) {
        shock(from, b, c, z, to);
        compensate(drift, b, c, to);
    }

    private static void positions(double[] logs, double scale, double offset, double last, double[] out) {
        for (int p = 0; p < LANES; p++) out[p] = Math.min(Math.max(fma(logs[p], scale, offset), 0), last);
    }

    /** Takes the positions from b. This loop alone is not SIMD. */
    private static void interpolate(double[] table, double[] b, double[] c) {
        for (int p = 0; p < LANES; p++) {
            double position = b[p];
            int at = 4 * (int) position;
            c[p] = fma(position, table[at + 3], table[at + 2]);
            b[p] = fma(position, table[at + 1], table[at]);
        }
    }

    private static void shock(double[] from, double[] b, double[] c, double[] z, double[] to) {
        for (int p = 0; p < LANES; p++) to[p] = fma(fma(c[p], z[p], b[p]), z[p], from[p]);
    }

    /** log E[exp(b z + c z^2)] is b^2 / (2 - 4 c) - log(1 - 2 c) / 2. */
    private static void compensate(double drift, double[] b, double[] c, double[] to) {
        for (int p = 0; p < LANES; p++) {
            double bend = c[p];
            double series = fma(fma(fma(fma(bend, -3.2, -2), bend, -4.0 / 3), bend, -1), bend, -1);
            to[p] += fma(series, bend, drift) + b[p] * b[p] / fma(bend, 4, -2);
        }
    }
}
