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
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.XOR;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The kernels on the Vector API, operation for operation as in {@link PlainKernels}. This class is loaded by name, and
 * only where the incubator module is.
 */
final class VectorKernels implements KernelSet {
    private static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Long> LONGS = LongVector.SPECIES_PREFERRED;
    private static final long ROUNDER_BITS = Double.doubleToRawLongBits(ROUNDER);
    private static final int WIDTH = DOUBLES.length();

    private final double[] scale = Rows.create();
    private final double[] rest = Rows.create();
    private final Pass advance = (lanes, weight, x, y, z) -> advance(lanes, x);
    private final Pass advanceTwice = (lanes, weight, x, y, z) -> advanceTwice(lanes, x, y);
    private final Pass rotate = (lanes, weight, x, y, z) -> rotate(x, y);
    private final Pass logs = (lanes, weight, x, y, z) -> logs(x, y);
    private final Pass reduce = (lanes, weight, x, y, z) -> reduce(x, y, z);
    private final Pass scaledExp = (lanes, weight, x, y, z) -> scaledExp(x, y, z);
    private final Pass addScaledExp = (lanes, weight, x, y, z) -> addScaledExp(weight, x, y, z);
    private final Pass steps = (lanes, weight, x, y, z) -> steps(x, this.drift, weight, y, z);
    private final Pass strides = (lanes, weight, x, y, z) -> strides(x, this.stride, weight, y);
    private final Pass lows = (lanes, weight, x, y, z) -> lows(x, y, z);
    private final Pass highs = (lanes, weight, x, y, z) -> highs(x, y, z);
    private final Pass combine = (lanes, weight, x, y, z) -> sums(this.weights, this.rows, this.sums);

    // The operands that do not fit a pass's.
    private double drift;
    private Stride stride = new Stride();
    private double[][] weights = {};
    private double[][] rows = {};
    private double[][] sums = {};

    @Override
    public void uniforms(Lanes lanes, double[] out) {
        Pass.run(advance, lanes, out, out);
    }

    @Override
    public void uniforms(Lanes lanes, double[] first, double[] second) {
        Pass.run(advanceTwice, lanes, first, second);
    }

    @Override
    public void boxMuller(double[] first, double[] second) {
        log(first, first);
        Pass.run(rotate, first, second, second);
    }

    @Override
    public void log(double[] x, double[] out) {
        Pass.run(logs, x, out, out);
    }

    @Override
    public void exp(double[] x, double[] out) {
        Pass.run(reduce, x, scale, rest);
        Pass.run(scaledExp, scale, rest, out);
    }

    @Override
    public void addExp(double weight, double[] x, double[] sum) {
        Pass.run(reduce, x, scale, rest);
        Pass.run(addScaledExp, Pass.NO_LANES, weight, scale, rest, sum);
    }

    @Override
    public void step(double[] from, double drift, double deviation, double[] z, double[] out) {
        this.drift = drift;
        Pass.run(steps, Pass.NO_LANES, deviation, from, z, out);
    }

    @Override
    public void stride(double[] x, Stride stride, double side, double[] extreme) {
        this.stride = stride;
        Pass.run(strides, Pass.NO_LANES, side, x, extreme, extreme);
    }

    @Override
    public void combine(double[][] weights, double[][] rows, double[][] out) {
        this.weights = weights;
        this.rows = rows;
        this.sums = out;
        Pass.run(combine, out[0], out[0], out[0]);
    }

    @Override
    public void keepLowest(double[] lowest, double[] x, double[] y) {
        Pass.run(lows, lowest, x, y);
    }

    @Override
    public void keepHighest(double[] highest, double[] x, double[] y) {
        Pass.run(highs, highest, x, y);
    }

    private static void advance(Lanes lanes, double[] out) {
        for (int p = 0; p < LANES; p += WIDTH) {
            LongVector w = LongVector.fromArray(LONGS, lanes.s0, p);
            LongVector x = LongVector.fromArray(LONGS, lanes.s1, p);
            LongVector y = LongVector.fromArray(LONGS, lanes.s2, p).lanewise(XOR, w);
            LongVector z = LongVector.fromArray(LONGS, lanes.s3, p);
            uniform(w, z).intoArray(out, p);
            store(lanes, p, w, x, y, z.lanewise(XOR, x));
        }
    }

    /** Two steps for one load and store of the state, which is what bounds the generator. */
    private static void advanceTwice(Lanes lanes, double[] first, double[] second) {
        for (int p = 0; p < LANES; p += WIDTH) {
            LongVector w = LongVector.fromArray(LONGS, lanes.s0, p);
            LongVector x = LongVector.fromArray(LONGS, lanes.s1, p);
            LongVector y = LongVector.fromArray(LONGS, lanes.s2, p).lanewise(XOR, w);
            LongVector z = LongVector.fromArray(LONGS, lanes.s3, p);
            uniform(w, z).intoArray(first, p);
            z = z.lanewise(XOR, x);
            LongVector nextW = w.lanewise(XOR, z);
            LongVector nextX = x.lanewise(XOR, y);
            LongVector nextY = y.lanewise(XOR, x.lanewise(LSHL, 17)).lanewise(XOR, nextW);
            LongVector nextZ = rotateLeft(z, 45);
            uniform(nextW, nextZ).intoArray(second, p);
            store(lanes, p, nextW, nextX, nextY, nextZ.lanewise(XOR, nextX));
        }
    }

    private static DoubleVector uniform(LongVector w, LongVector z) {
        LongVector bits = rotateLeft(w.add(z), 23).add(w).lanewise(LSHR, 12).or(ONE_BITS);
        return bits.reinterpretAsDoubles().sub(UNIFORM_OFFSET);
    }

    /** Ends a step of xoshiro256++, given words 2 and 3 already mixed with words 0 and 1. */
    private static void store(Lanes lanes, int p, LongVector w, LongVector x, LongVector y, LongVector z) {
        w.lanewise(XOR, z).intoArray(lanes.s0, p);
        x.lanewise(XOR, y).intoArray(lanes.s1, p);
        y.lanewise(XOR, x.lanewise(LSHL, 17)).intoArray(lanes.s2, p);
        rotateLeft(z, 45).intoArray(lanes.s3, p);
    }

    private static void logs(double[] x, double[] out) {
        for (int p = 0; p < LANES; p += WIDTH) log(load(x, p)).intoArray(out, p);
    }

    /** The square root is taken here, where the divider is otherwise idle. */
    private static void rotate(double[] logs, double[] angle) {
        for (int p = 0; p < LANES; p += WIDTH) {
            DoubleVector r = load(logs, p).mul(-2).sqrt();
            DoubleVector u = load(angle, p);
            scaledSine(r, u.sub(0.5).abs().sub(0.25)).intoArray(logs, p);
            scaledSine(r, u.sub(0.25).abs().sub(0.5).abs().sub(0.25)).intoArray(angle, p);
        }
    }

    /** exp x = scale exp rest. In one loop with the series, the chain of latencies is too long to overlap the next. */
    private static void reduce(double[] x, double[] scale, double[] rest) {
        for (int p = 0; p < LANES; p += WIDTH) {
            DoubleVector v = load(x, p);
            DoubleVector rounded = v.fma(all(LOG2_E), all(ROUNDER));
            DoubleVector n = rounded.sub(ROUNDER);
            n.fma(all(-LN2_REST), n.fma(all(-LN2), v)).intoArray(rest, p);
            powerOfTwo(rounded).intoArray(scale, p);
        }
    }

    private static void scaledExp(double[] scale, double[] rest, double[] out) {
        for (int p = 0; p < LANES; p += WIDTH)
            expNearZero(load(rest, p)).mul(load(scale, p)).intoArray(out, p);
    }

    private static void addScaledExp(double weight, double[] scale, double[] rest, double[] sum) {
        for (int p = 0; p < LANES; p += WIDTH)
            expNearZero(load(rest, p))
                    .fma(load(scale, p).mul(weight), load(sum, p))
                    .intoArray(sum, p);
    }

    private static DoubleVector expNearZero(DoubleVector r) {
        DoubleVector series = r.fma(all(E9), all(E8))
                .fma(r, all(E7))
                .fma(r, all(E6))
                .fma(r, all(E5))
                .fma(r, all(E4));
        return series.fma(r, all(E3))
                .fma(r, all(E2))
                .fma(r, all(E1))
                .fma(r, all(E0))
                .fma(r, all(1))
                .fma(r, all(1));
    }

    private static void steps(double[] from, double drift, double deviation, double[] z, double[] out) {
        for (int p = 0; p < LANES; p += WIDTH)
            load(z, p).fma(all(deviation), load(from, p).add(drift)).intoArray(out, p);
    }

    /** The highest is minus the lowest of the negatives, and a change of sign is exact. So one loop serves both sides. */
    private static void strides(double[] x, Stride stride, double side, double[] extreme) {
        DoubleVector sign = all(-side);
        DoubleVector firstDrift = all(stride.firstDrift);
        DoubleVector firstDeviation = all(stride.firstDeviation);
        DoubleVector secondDrift = all(stride.secondDrift);
        DoubleVector secondDeviation = all(stride.secondDeviation);
        double[] firstShocks = stride.firstShocks;
        double[] secondShocks = stride.secondShocks;
        for (int p = 0; p < LANES; p += WIDTH) {
            DoubleVector first =
                    load(firstShocks, p).fma(firstDeviation, load(x, p).add(firstDrift));
            DoubleVector second = load(secondShocks, p).fma(secondDeviation, first.add(secondDrift));
            DoubleVector lowest = lower(load(extreme, p).mul(sign), lower(first.mul(sign), second.mul(sign)));
            second.intoArray(x, p);
            lowest.mul(sign).intoArray(extreme, p);
        }
    }

    /** A strip of the rows stays in the first cache for all the sums, and its part of each sum in registers. */
    private static void sums(double[][] matrix, double[][] rows, double[][] sums) {
        for (int p = 0; p < LANES; p += 4 * WIDTH) {
            for (int k = 0; k < matrix.length; k++) {
                double[] weights = matrix[k];
                double[] out = sums[k];
                DoubleVector a = all(0);
                DoubleVector b = a;
                DoubleVector c = a;
                DoubleVector d = a;
                for (int i = 0; i < weights.length; i++) {
                    DoubleVector weight = all(weights[i]);
                    double[] row = rows[i];
                    a = weight.fma(load(row, p), a);
                    b = weight.fma(load(row, p + WIDTH), b);
                    c = weight.fma(load(row, p + 2 * WIDTH), c);
                    d = weight.fma(load(row, p + 3 * WIDTH), d);
                }
                a.intoArray(out, p);
                b.intoArray(out, p + WIDTH);
                c.intoArray(out, p + 2 * WIDTH);
                d.intoArray(out, p + 3 * WIDTH);
            }
        }
    }

    private static void lows(double[] lowest, double[] x, double[] y) {
        for (int p = 0; p < LANES; p += WIDTH)
            lower(load(lowest, p), lower(load(x, p), load(y, p))).intoArray(lowest, p);
    }

    private static void highs(double[] highest, double[] x, double[] y) {
        for (int p = 0; p < LANES; p += WIDTH)
            higher(load(highest, p), higher(load(x, p), load(y, p))).intoArray(highest, p);
    }

    /** A third of the work of {@code min}, which must also order NaN and the two zeros. */
    private static DoubleVector lower(DoubleVector x, DoubleVector y) {
        return x.blend(y, y.lt(x));
    }

    private static DoubleVector higher(DoubleVector x, DoubleVector y) {
        return x.blend(y, x.lt(y));
    }

    private static DoubleVector log(DoubleVector x) {
        LongVector shifted = x.reinterpretAsLongs().add(ONE_BITS - SQRT_HALF_BITS);
        DoubleVector exponent = shifted.lanewise(LSHR, 52).or(INTEGER_BITS).reinterpretAsDoubles();
        DoubleVector m = shifted.and(MANTISSA).add(SQRT_HALF_BITS).reinterpretAsDoubles();
        DoubleVector s = m.sub(1).div(m.add(1));
        DoubleVector q = s.mul(s);
        DoubleVector series =
                q.fma(all(L6), all(L5)).fma(q, all(L4)).fma(q, all(L3)).fma(q, all(L2));
        series = series.fma(q, all(L1)).fma(q, all(L0)).fma(q, all(2));
        return exponent.sub(BIASED_INTEGER).fma(all(LN2), s.mul(series));
    }

    private static DoubleVector scaledSine(DoubleVector radius, DoubleVector t) {
        DoubleVector q = t.mul(t);
        DoubleVector series =
                q.fma(all(S8), all(S7)).fma(q, all(S6)).fma(q, all(S5)).fma(q, all(S4));
        return series.fma(q, all(S3))
                .fma(q, all(S2))
                .fma(q, all(S1))
                .fma(q, all(S0))
                .mul(t.mul(radius));
    }

    /** The low bits of n + ROUNDER are n, which is held to the exponents of 0 and infinity. */
    private static DoubleVector powerOfTwo(DoubleVector rounded) {
        LongVector biased = rounded.reinterpretAsLongs().add(1023 - ROUNDER_BITS);
        return biased.max(0).min(2047).lanewise(LSHL, 52).reinterpretAsDoubles();
    }

    private static LongVector rotateLeft(LongVector x, int distance) {
        return x.lanewise(LSHL, distance).or(x.lanewise(LSHR, 64 - distance));
    }

    private static DoubleVector load(double[] row, int lane) {
        return DoubleVector.fromArray(DOUBLES, row, lane);
    }

    private static DoubleVector all(double value) {
        return DoubleVector.broadcast(DOUBLES, value);
    }
}
