package dev.isopath.engine.internal.kernel;

import static dev.isopath.engine.internal.kernel.Coefficients.*;
import static dev.isopath.engine.internal.kernel.Coefficients.E0;
import static dev.isopath.engine.internal.kernel.Coefficients.E1;
import static dev.isopath.engine.internal.kernel.Coefficients.E2;
import static dev.isopath.engine.internal.kernel.Coefficients.E3;
import static dev.isopath.engine.internal.kernel.Coefficients.E4;
import static dev.isopath.engine.internal.kernel.Coefficients.E5;
import static dev.isopath.engine.internal.kernel.Coefficients.E6;
import static dev.isopath.engine.internal.kernel.Coefficients.E7;
import static dev.isopath.engine.internal.kernel.Coefficients.E8;
import static dev.isopath.engine.internal.kernel.Coefficients.E9;
import static dev.isopath.engine.internal.kernel.Rows.LANES;
import static java.lang.Math.fma;

/**
 * The kernels as plain loops, which need no JVM flag. C2 vectorises only short loops, and none that moves
 * bits between a long and a double, so each kernel is a few passes with those moves set apart.
 */
final class PlainKernels implements KernelSet {
    private final long[] bits = new long[LANES];
    private final RawBits raw = new RawBits();
    private final double[] a = Rows.create();
    private final double[] b = Rows.create();
    private final Pass outputs = (lanes, weight, x, y, z) -> outputs(lanes.s0, lanes.s3, bits);
    private final Pass advance = (lanes, weight, x, y, z) -> advance(lanes.s0, lanes.s1, lanes.s2, lanes.s3);
    private final Pass toUniforms = (lanes, weight, x, y, z) -> toUniforms(x);
    private final Pass split = (lanes, weight, x, y, z) -> raw.split(x, y, z);
    private final Pass logs = (lanes, weight, x, y, z) -> logs(x, y, z);
    private final Pass cosines = (lanes, weight, x, y, z) -> cosines(x, y, z);
    private final Pass sines = (lanes, weight, x, y, z) -> sines(x, y, z);
    private final Pass exponents = (lanes, weight, x, y, z) -> exponents(x, y, z);
    private final Pass powersOfTwo = (lanes, weight, x, y, z) -> powersOfTwo(x);
    private final Pass scaledExp = (lanes, weight, x, y, z) -> scaledExp(x, y, z);
    private final Pass addScaledExp = (lanes, weight, x, y, z) -> addScaledExp(weight, x, y, z);

    @Override
    public void uniforms(Lanes lanes, double[] out) {
        Pass.run(outputs, lanes, out, out);
        Pass.run(advance, lanes, out, out);
        Pass.run(toUniforms, out, out, out);
    }

    @Override
    public void uniforms(Lanes lanes, double[] first, double[] second) {
        uniforms(lanes, first);
        uniforms(lanes, second);
    }

    @Override
    public void boxMuller(double[] first, double[] second) {
        log(first, a);
        Pass.run(cosines, a, second, first);
        Pass.run(sines, a, second, second);
    }

    @Override
    public void log(double[] x, double[] out) {
        Pass.run(split, x, a, b);
        Pass.run(logs, a, b, out);
    }

    @Override
    public void exp(double[] x, double[] out) {
        reduce(x);
        Pass.run(scaledExp, a, b, out);
    }

    @Override
    public void addExp(double weight, double[] x, double[] sum) {
        reduce(x);
        Pass.run(addScaledExp, Pass.NO_LANES, weight, a, b, sum);
    }

    @Override
    public void step(double[] from, double drift, double deviation, double[] z, double[] out) {
        Rows.step(from, drift, deviation, z, out);
    }

    @Override
    public void stride(double[] x, Stride stride, double side, double[] extreme) {
        step(x, stride.firstDrift, stride.firstDeviation, stride.firstShocks, a);
        step(a, stride.secondDrift, stride.secondDeviation, stride.secondShocks, x);
        if (side < 0) keepLowest(extreme, a, x);
        else keepHighest(extreme, a, x);
    }

    @Override
    public void combine(double[][] weights, double[][] rows, double[][] out) {
        for (int k = 0; k < weights.length; k++) combine(weights[k], rows, out[k]);
    }

    private static void combine(double[] weights, double[][] rows, double[] out) {
        Rows.affine(weights[0], rows[0], 0, out);
        int i = 1;
        // Four at a time, since the loads and stores of the sum cost more than the arithmetic.
        for (; i + 4 <= weights.length; i += 4) {
            Rows.addFour(weights, i, rows[i], rows[i + 1], rows[i + 2], rows[i + 3], out);
        }
        for (; i < weights.length; i++) Rows.addScaled(weights[i], rows[i], out);
    }

    @Override
    public void keepLowest(double[] lowest, double[] x, double[] y) {
        for (int p = 0; p < LANES; p++) lowest[p] = Math.min(lowest[p], Math.min(x[p], y[p]));
    }

    @Override
    public void keepHighest(double[] highest, double[] x, double[] y) {
        for (int p = 0; p < LANES; p++) highest[p] = Math.max(highest[p], Math.max(x[p], y[p]));
    }

    /** exp x = a exp b, where a is a power of two, 0 or infinity, and |b| is at most (log 2) / 2. */
    private void reduce(double[] x) {
        Pass.run(exponents, x, a, b);
        Pass.run(powersOfTwo, a, a, a);
    }

    /** The top 52 bits of each lane's next output of xoshiro256++, as those of a double in [1, 2). */
    private static void outputs(long[] s0, long[] s3, long[] out) {
        for (int p = 0; p < LANES; p++) {
            long sum = s0[p] + s3[p];
            out[p] = ((((sum << 23) | (sum >>> 41)) + s0[p]) >>> 12) | ONE_BITS;
        }
    }

    private static void advance(long[] s0, long[] s1, long[] s2, long[] s3) {
        for (int p = 0; p < LANES; p++) {
            long w = s0[p];
            long x = s1[p];
            long y = s2[p] ^ w;
            long z = s3[p] ^ x;
            s0[p] = w ^ z;
            s1[p] = x ^ y;
            s2[p] = y ^ (x << 17);
            s3[p] = (z << 45) | (z >>> 19);
        }
    }

    private void toUniforms(double[] out) {
        raw.toDoubles(bits, out);
        for (int p = 0; p < LANES; p++) out[p] -= UNIFORM_OFFSET;
    }

    private static void logs(double[] exponent, double[] mantissa, double[] out) {
        for (int p = 0; p < LANES; p++) out[p] = log(exponent[p], mantissa[p]);
    }

    private static double log(double exponent, double m) {
        double s = (m - 1) / (m + 1);
        double q = s * s;
        double series = fma(fma(fma(fma(fma(fma(fma(q, L6, L5), q, L4), q, L3), q, L2), q, L1), q, L0), q, 2);
        return fma(exponent - BIASED_INTEGER, LN2, s * series);
    }

    /**
     * cos 2 pi u = sin 2 pi t, with t = |u - 1/2| - 1/4. Both folds are exact for multiples of 2^-53. The logs become
     * radii here, where the divider is otherwise idle.
     */
    private static void cosines(double[] logs, double[] u, double[] out) {
        for (int p = 0; p < LANES; p++) {
            double radius = Math.sqrt(-2 * logs[p]);
            logs[p] = radius;
            out[p] = scaledSine(radius, Math.abs(u[p] - 0.5) - 0.25);
        }
    }

    /** sin 2 pi u = sin 2 pi t, with t = ||u - 1/4| - 1/2| - 1/4. */
    private static void sines(double[] radius, double[] u, double[] out) {
        for (int p = 0; p < LANES; p++) out[p] = scaledSine(radius[p], Math.abs(Math.abs(u[p] - 0.25) - 0.5) - 0.25);
    }

    private static double scaledSine(double radius, double t) {
        double q = t * t;
        double series = fma(fma(fma(fma(q, S8, S7), q, S6), q, S5), q, S4);
        return fma(fma(fma(fma(series, q, S3), q, S2), q, S1), q, S0) * (t * radius);
    }

    /** x = n log 2 + r. The biased exponent n + 1023 is held to [0, 2047], whose ends are 0 and infinity. */
    private static void exponents(double[] x, double[] exponent, double[] rest) {
        for (int p = 0; p < LANES; p++) {
            double n = fma(x[p], LOG2_E, ROUNDER) - ROUNDER;
            rest[p] = fma(n, -LN2_REST, fma(n, -LN2, x[p]));
            exponent[p] = fma(Math.abs(n + 1023) - Math.abs(n - 1024) + 2047, 0.5, ROUNDER);
        }
    }

    private static void powersOfTwo(double[] exponent) {
        for (int p = 0; p < LANES; p++) {
            exponent[p] = Double.longBitsToDouble(Double.doubleToRawLongBits(exponent[p]) << 52);
        }
    }

    private static void scaledExp(double[] scale, double[] rest, double[] out) {
        for (int p = 0; p < LANES; p++) out[p] = expNearZero(rest[p]) * scale[p];
    }

    private static void addScaledExp(double weight, double[] scale, double[] rest, double[] sum) {
        for (int p = 0; p < LANES; p++) sum[p] = fma(expNearZero(rest[p]), scale[p] * weight, sum[p]);
    }

    private static double expNearZero(double r) {
        double series = fma(fma(fma(fma(fma(r, E9, E8), r, E7), r, E6), r, E5), r, E4);
        return fma(fma(fma(fma(fma(fma(series, r, E3), r, E2), r, E1), r, E0), r, 1), r, 1);
    }
}
