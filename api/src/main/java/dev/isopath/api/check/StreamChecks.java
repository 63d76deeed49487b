package dev.isopath.api.check;

import dev.isopath.engine.normal.Sampler;
import java.util.List;
import java.util.stream.IntStream;

/** Tests for correlation along a stream, and between it and its closest relatives. */
final class StreamChecks {
    /** Neighbours; then the distances to a lane's next pair, and to its place in the next block. */
    private static final int[] LAGS = {1, 2, 3, 4, 511, 512, 513, 32_768};

    private final double[] lagged = new double[LAGS.length];
    private final long[] terms = new long[LAGS.length];
    private final Relative split;
    private final Relative nextSeed;
    private long count;

    StreamChecks(Sampler split, Sampler nextSeed) {
        this.split = new Relative(split);
        this.nextSeed = new Relative(nextSeed);
    }

    void add(double[] values) {
        count += values.length;
        for (int k = 0; k < LAGS.length; k++) {
            int lag = LAGS[k];
            double sum = 0;
            for (int i = lag; i < values.length; i++) sum += values[i] * values[i - lag];
            lagged[k] += sum;
            terms[k] += Math.max(0, values.length - lag);
        }
        split.add(values);
        nextSeed.add(values);
    }

    List<Finding> findings() {
        CheckGroup group = new CheckGroup("streams");
        group.allCentred(
                "no correlation along one",
                IntStream.range(0, LAGS.length)
                        .mapToDouble(k -> lagged[k] / Math.sqrt((double) terms[k]))
                        .toArray());
        group.allCentred("none with a split of it", split.scores(count));
        group.allCentred("none with the next seed's", nextSeed.scores(count));
        return group.findings();
    }

    /** Another stream, compared value by value and square by square. */
    private static final class Relative {
        private final Sampler sampler;
        private final double[] others = new double[Chunks.SIZE];
        private double products;
        private double squareProducts;

        Relative(Sampler sampler) {
            this.sampler = sampler;
        }

        void add(double[] values) {
            sampler.fill(others, 0, values.length);
            for (int i = 0; i < values.length; i++) {
                products += values[i] * others[i];
                squareProducts += (values[i] * values[i] - 1) * (others[i] * others[i] - 1);
            }
        }

        double[] scores(long count) {
            return new double[] {products / Math.sqrt((double) count), squareProducts / Math.sqrt(4.0 * count)};
        }
    }
}
