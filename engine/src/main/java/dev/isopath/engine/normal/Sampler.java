package dev.isopath.engine.normal;

import java.util.Objects;
import org.apache.commons.rng.sampling.distribution.ContinuousSampler;

/**
 * One sequence of random numbers, to be taken singly, in bulk or as a {@code DoubleStream} by {@link #samples()}. Any
 * mix of those calls gives the same sequence.
 */
public interface Sampler extends ContinuousSampler {
    /** Puts the next values in {@code values[from]} up to, but not in, {@code values[to]}. */
    default void fill(double[] values, int from, int to) {
        Objects.checkFromToIndex(from, to, values.length);
        for (int i = from; i < to; i++) values[i] = sample();
    }

    default void fill(double[] values) {
        fill(values, 0, values.length);
    }
}
