package dev.isopath.engine.normal;

import java.util.function.DoubleUnaryOperator;

/** A function of each unit normal. */
record Mapped(NormalSampler normals, DoubleUnaryOperator function) implements Sampler {
    /** Refuses a mean and deviation with which a draw could pass the largest size. */
    static void requireInRange(double mean, double deviation, double largest) {
        if (!(deviation >= 0)) {
            throw new IllegalArgumentException("the standard deviation is " + deviation + ": it must be 0 or more");
        }
        if (!(Math.abs(mean) + BoxMuller.CEILING * deviation < largest)) {
            throw new IllegalArgumentException(
                    "with mean " + mean + " and deviation " + deviation + ", a draw could be out of a double's range");
        }
    }

    @Override
    public double sample() {
        return function.applyAsDouble(normals.sample());
    }

    @Override
    public void fill(double[] values, int from, int to) {
        normals.fill(values, from, to);
        for (int i = from; i < to; i++) values[i] = function.applyAsDouble(values[i]);
    }
}
