package dev.isopath.engine.internal.model;

import static dev.isopath.engine.internal.kernel.Rows.LANES;
import static java.lang.Math.fma;

import dev.isopath.engine.internal.kernel.Kernels;
import dev.isopath.engine.internal.kernel.Normal;
import dev.isopath.engine.internal.kernel.Rows;
import dev.isopath.engine.internal.kernel.Scratch;
import java.util.stream.IntStream;

/**
 * One step of Andersen's quadratic-exponential scheme, with its martingale correction.
 *
 * <p>The next variance V has the exact mean m and variance s^2. While s^2 is at most 1.5 m^2 it is a squared normal,
 * (sqrt r + sqrt a z)^2 with r^2 = m^2 - s^2 / 2 and a = m - r. Otherwise it is 0 or exponential. The log price takes
 * its correlated part from the surprise D = (V - m) / xi, which is computed without dividing by xi. The variance's
 * integral is that of a mean-reverting bridge, whose mean is exact, so that xi = 0 gives the lognormal exactly.
 */
final class HestonStep {
    /** The most that xi times the step may be. It keeps the series for the correction good to 1e-7. */
    static final double LONGEST = 0.125;

    private static final double SWITCH = 1.5;
    /** Keeps 0 / 0 out of a variance that has died, and its square clear of the slow numbers near zero. */
    private static final double TINY = 1e-100;

    /** One thread's rows. */
    static final class Work {
        private final Kernels kernels;
        private final int[] lanes = new int[LANES];
        private final double[] root;
        private final double[] bend;
        /** The log price's correlated move, less the log of the mean of its exponential. */
        private final double[] correlated;

        Work(Scratch scratch) {
            kernels = scratch.kernels();
            root = scratch.keptRow();
            bend = scratch.keptRow();
            correlated = scratch.keptRow();
        }
    }

    /** A quantity that is linear in the variance at the start of the step. */
    private record Line(double slope, double intercept) {}

    private final double xi;
    private final Line mean;
    /** s^2 / (2 xi^2). */
    private final Line spread;
    /** The integral is weight (v + V) + rest. */
    private final double weight;

    private final double rest;
    /** The log price's move for each unit of D. */
    private final double loading;
    /** The variance of the log price given V is ownOnNext V + own(v). */
    private final Line own;

    private final double ownOnNext;
    /** Below this v, the next variance is 0 or exponential. */
    private final double threshold;

    private final double skew;
    private final boolean subtracts;

    HestonStep(HestonMotion.Parameters p, double years) {
        xi = p.xi();
        double kappa = p.kappa();
        double theta = p.theta();
        double reverted = -StrictMath.expm1(-kappa * years);
        double kept = 1 - reverted;
        double lasting = reverted / kappa;
        mean = new Line(kept, theta * reverted + TINY);
        spread = new Line(kept * lasting / 2, theta * reverted * lasting / 4);
        weight = lasting / (1 + kept);
        rest = theta * Math.max(0, years - 2 * weight);

        // D explains (1 + kappa weight)^2 s^2 / xi^2 of the variance of the integral of sqrt(v) dW. The price's own
        // shock takes the remainder.
        double gain = 1 + kappa * weight;
        skew = p.rho() * xi * 2 * weight;
        double shared = p.rho() * p.rho();
        loading = p.rho() * gain - shared * weight * xi / 2;
        ownOnNext = (1 - shared) * weight;
        own = new Line(
                ownOnNext + shared * (lasting - 2 * gain * gain * spread.slope),
                (1 - shared) * rest + shared * (theta * (years - lasting) - 2 * gain * gain * spread.intercept));

        // s^2 = xi^2 lasting (m - theta reverted / 2), so the switch is at the larger root of a quadratic in m.
        double linear = xi * xi * lasting;
        subtracts = linear > 1e-7;
        double discriminant = linear * (linear - 2 * SWITCH * theta * reverted);
        threshold = discriminant > 0 ? ((linear + Math.sqrt(discriminant)) / (2 * SWITCH) - mean.intercept) / kept : 0;
    }

    /** Fills the next variances, and leaves the log price's correlated move in the work rows. */
    void moveVariance(double[] v, double[] z, double[] next, Work work) {
        roots(v, mean.slope, mean.intercept, xi * xi * spread.slope, xi * xi * spread.intercept, next, work.root);
        if (subtracts) bends(1 / (xi * xi), next, work.root, work.bend);
        else slightBends(v, spread.slope, spread.intercept, next, work.root, work.bend);
        surprises(xi, z, work.bend, work.root, work.correlated, next);
        compensate(loading, xi, work.root, work.bend, work.correlated);
        if (threshold > 0) redrawNearZero(v, z, next, work);
    }

    void moveLog(double[] from, double drift, double[] v, double[] next, double[] z, double[] to, Work work) {
        ownVariances(v, own.slope, own.intercept, next, ownOnNext, work.root);
        step(from, drift, work.correlated, work.root, z, to);
    }

    void integrate(double[] v, double[] next, double[] out) {
        Rows.affine(weight, v, rest, out);
        Rows.addScaled(weight, next, out);
    }

    /** The variance rises by rho xi for each unit of log price. */
    double skew() {
        return skew;
    }

    /** Fills m and r. Where r^2 is negative the lane is redrawn, and needs only to stay finite. */
    private static void roots(double[] v, double m1, double m0, double s1, double s0, double[] m, double[] r) {
        for (int p = 0; p < LANES; p++) {
            double mean = fma(v[p], m1, m0);
            m[p] = mean;
            r[p] = Math.sqrt(Math.abs(mean * mean - fma(v[p], s1, s0)));
        }
    }

    /** Fills a / xi^2, and turns r into 2 sqrt(r a) / xi. */
    private static void bends(double perXiSquared, double[] m, double[] r, double[] bend) {
        for (int p = 0; p < LANES; p++) {
            double a = perXiSquared * Math.abs(m[p] - r[p]);
            bend[p] = a;
            r[p] = Math.sqrt(4 * r[p] * a);
        }
    }

    /** The same at the cost of a division, where m - r would be lost in round-off. */
    private static void slightBends(double[] v, double s1, double s0, double[] m, double[] r, double[] bend) {
        for (int p = 0; p < LANES; p++) {
            double a = fma(v[p], s1, s0) / (m[p] + r[p]);
            bend[p] = a;
            r[p] = Math.sqrt(4 * r[p] * a);
        }
    }

    /** D = b z + xi a (z^2 - 1), and m becomes V. Round-off may leave that square just below 0. */
    private static void surprises(double xi, double[] z, double[] a, double[] b, double[] out, double[] m) {
        for (int p = 0; p < LANES; p++) {
            double surprise = fma(xi * a[p], fma(z[p], z[p], -1), b[p] * z[p]);
            out[p] = surprise;
            m[p] = Math.abs(fma(xi, surprise, m[p]));
        }
    }

    /** With y = B xi a, log E[exp(B D)] is (B b)^2 / (2 - 4 y) - log(1 - 2 y) / 2 - y. */
    private static void compensate(double loading, double xi, double[] b, double[] a, double[] surprise) {
        double onBend = loading * xi;
        double onRoot = -0.5 * loading * loading;
        for (int p = 0; p < LANES; p++) {
            double y = onBend * a[p];
            double series = fma(fma(fma(y, -3.2, -2), y, -4.0 / 3), y, -1) * (y * y);
            surprise[p] = fma(loading, surprise[p], series);
        }
        for (int p = 0; p < LANES; p++) {
            double y = 2 * onBend * a[p];
            double series = fma(fma(fma(fma(y + 1, y, 1), y, 1), y, 1), y, 1);
            surprise[p] = fma(onRoot * b[p] * b[p], series, surprise[p]);
        }
    }

    /**
     * V is mu max(0, E + log(m / mu)), where mu = (m + s^2 / m) / 2 and E is the unit exponential at the quantile of z.
     * With A = B / xi, E[exp(A V)] is 1 + A m / (1 - A mu). The lanes are packed, since they are seldom most of a row.
     */
    private void redrawNearZero(double[] v, double[] z, double[] next, Work work) {
        int[] lanes = work.lanes;
        int count = 0;
        for (int p = 0; p < LANES; p++) {
            lanes[count & (lanes.length - 1)] = p;
            count += (int) (Double.doubleToRawLongBits(v[p] - threshold) >>> 63);
        }
        if (count == 0) return;
        double[] logChances = work.root;
        double[] scales = work.bend;
        for (int i = 0; i < count; i++) {
            double start = v[lanes[i]];
            double m = fma(start, mean.slope, mean.intercept);
            scales[i] = fma(xi * xi, fma(start, spread.slope, spread.intercept) / m, m / 2);
            logChances[i] = m / scales[i];
        }
        work.kernels.log(logChances, logChances);
        double onVariance = loading / xi;
        for (int i = 0; i < count; i++) {
            int p = lanes[i];
            double excess = Exponentials.at(z[p]) + logChances[i];
            double drawn = 0.5 * scales[i] * (excess + Math.abs(excess));
            double lift = onVariance * fma(v[p], mean.slope, mean.intercept);
            // log(1 + t) is 2 atanh(t / (2 + t)).
            double s = lift / (fma(-2 * onVariance, scales[i], 2) + lift);
            next[p] = drawn;
            work.correlated[p] = fma(onVariance, drawn, -s * fma(s * s, 2.0 / 3, 2));
        }
    }

    /** The remainder that D leaves can be just below 0 where v is. */
    private static void ownVariances(double[] v, double v1, double v0, double[] next, double onNext, double[] out) {
        for (int p = 0; p < LANES; p++) out[p] = Math.abs(fma(next[p], onNext, fma(v[p], v1, v0)));
    }

    private static void step(double[] from, double drift, double[] move, double[] variance, double[] z, double[] to) {
        for (int p = 0; p < LANES; p++) {
            to[p] = fma(Math.sqrt(variance[p]), z[p], from[p] + fma(variance[p], -0.5, move[p] + drift));
        }
    }

    /** -log P(Z &gt; z), within 1e-6. Below z = -1 it is only small enough that V is 0. */
    private static final class Exponentials {
        private static final int CELLS = 4096;
        private static final double LOWEST = -1;
        private static final double CELLS_A_UNIT = 400;
        private static final double[] VALUES = IntStream.rangeClosed(0, CELLS)
                .mapToDouble(i -> -StrictMath.log(Normal.cdf(-LOWEST - i / CELLS_A_UNIT)))
                .toArray();

        static double at(double z) {
            double position = (z - LOWEST) * CELLS_A_UNIT;
            int cell = (int) position;
            cell = Math.min(cell & ~(cell >> 31), CELLS - 1);
            return fma(position - cell, VALUES[cell + 1] - VALUES[cell], VALUES[cell]);
        }
    }
}
