package dev.isopath.api.check;

import static dev.isopath.api.check.CheckGroup.NORMAL;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Counts of values in narrow, equal bins. The two outermost bins also take whatever lies beyond them. */
final class Histogram {
    private static final int BINS_PER_SIGMA = 32;
    private static final int SHOWN_STEP = BINS_PER_SIGMA / 8;
    private static final int REACH = 9;
    private static final int BINS = 2 * REACH * BINS_PER_SIGMA;

    /** The chi-square law needs every cell to expect a fair count, all the more for p-values this small. */
    private static final double LEAST_EXPECTED = 100;

    private final long[] counts = new long[BINS];
    private long total;

    void add(double[] values) {
        for (double z : values) counts[Math.max(0, Math.min(BINS - 1, (int) ((z + REACH) * BINS_PER_SIGMA)))]++;
        total += values.length;
    }

    /** Pearson's test against the normal distribution, with the bins of each tail taken as one. */
    void testFit(CheckGroup group, String test) {
        int first = 1;
        while (total * NORMAL.probability(edge(first), edge(first + 1)) < LEAST_EXPECTED) first++;
        int[] cuts = IntStream.concat(IntStream.rangeClosed(first, BINS - first), IntStream.of(0, BINS))
                .sorted()
                .toArray();
        double[] probabilities = new double[cuts.length - 1];
        long[] seen = new long[probabilities.length];
        for (int cell = 0; cell < probabilities.length; cell++) {
            probabilities[cell] = NORMAL.probability(edge(cuts[cell]), edge(cuts[cell + 1]));
            seen[cell] = between(cuts[cell], cuts[cell + 1]);
        }
        group.fits(test, probabilities, seen);
    }

    CheckResult.Tail tail(int sigmas) {
        int outer = (REACH - sigmas) * BINS_PER_SIGMA;
        long count = between(0, outer) + between(BINS - outer, BINS);
        return new CheckResult.Tail(sigmas, count, 2 * NORMAL.survivalProbability(sigmas) * total);
    }

    /** Bins of an eighth of a standard deviation, out to five. */
    List<CheckResult.Bin> bins() {
        List<CheckResult.Bin> bins = new ArrayList<>();
        for (int b = (REACH - 5) * BINS_PER_SIGMA; b < (REACH + 5) * BINS_PER_SIGMA; b += SHOWN_STEP) {
            double width = edge(b + SHOWN_STEP) - edge(b);
            bins.add(new CheckResult.Bin(
                    edge(b) + width / 2,
                    between(b, b + SHOWN_STEP) / width / total,
                    NORMAL.probability(edge(b), edge(b + SHOWN_STEP)) / width));
        }
        return bins;
    }

    List<CheckResult.Quantile> quantiles() {
        List<CheckResult.Quantile> quantiles = new ArrayList<>();
        for (int b = SHOWN_STEP; b < BINS; b += SHOWN_STEP) {
            long below = between(0, b);
            // An edge is a quantile only if a value lies just outside it.
            long outside = b < BINS / 2 ? between(b - SHOWN_STEP, b) : between(b, b + SHOWN_STEP);
            if (outside == 0 || below == 0 || below == total) continue;
            quantiles.add(
                    new CheckResult.Quantile(NORMAL.inverseCumulativeProbability((double) below / total), edge(b)));
        }
        return quantiles;
    }

    private long between(int from, int to) {
        return Arrays.stream(counts, from, to).sum();
    }

    private static double edge(int bin) {
        return (double) bin / BINS_PER_SIGMA - REACH;
    }
}
