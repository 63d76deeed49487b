package dev.isopath.api.check;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.apache.commons.statistics.distribution.ChiSquaredDistribution;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.apache.commons.statistics.distribution.PoissonDistribution;
import org.apache.commons.statistics.inference.ChiSquareTest;
import org.apache.commons.statistics.inference.SignificanceResult;

/** Turns sums and counts into the findings of one group of tests. */
final class CheckGroup {
    static final NormalDistribution NORMAL = NormalDistribution.of(0, 1);

    private final String name;
    private final List<Finding> findings = new ArrayList<>();

    CheckGroup(String name) {
        this.name = name;
    }

    List<Finding> findings() {
        return findings;
    }

    /** A sum of uncorrelated terms, each of which should have mean 0 and the given variance. */
    void centred(String test, double sum, long terms, double variance) {
        double z = sum / Math.sqrt(terms * variance);
        add(test, "z", z, 2 * NORMAL.survivalProbability(Math.abs(z)));
    }

    /** Several such sums at once, each already divided by its standard deviation. */
    void allCentred(String test, double[] z) {
        chiSquare(test, Arrays.stream(z).map(one -> one * one).sum(), z.length);
    }

    void chiSquare(String test, double statistic, int degrees) {
        add(test, "chi-square", statistic, ChiSquaredDistribution.of(degrees).survivalProbability(statistic));
    }

    /** Counts that should be equal. */
    void even(String test, long[] counts) {
        add(test, "chi-square", ChiSquareTest.withDefaults().test(counts));
    }

    void fits(String test, double[] probabilities, long[] counts) {
        add(test, "chi-square", ChiSquareTest.withDefaults().test(probabilities, counts));
    }

    /** A table of counts whose rows should say nothing of its columns. Empty ones are for a test of fit to find. */
    void independent(String test, long[][] table) {
        int[] columns = IntStream.range(0, table[0].length)
                .filter(c -> Arrays.stream(table).anyMatch(row -> row[c] > 0))
                .toArray();
        long[][] filled = Arrays.stream(table)
                .filter(row -> Arrays.stream(row).sum() > 0)
                .map(row -> Arrays.stream(columns).mapToLong(c -> row[c]).toArray())
                .toArray(long[][]::new);
        add(test, "chi-square", ChiSquareTest.withDefaults().test(filled));
    }

    /** A count of rare events, which may be too high or too low. Poisson's law is a little wider than the binomial. */
    void rare(String test, long count, double expected) {
        PoissonDistribution law = PoissonDistribution.of(expected);
        int seen = (int) Math.min(count, Integer.MAX_VALUE);
        add(
                test,
                "count",
                (double) count,
                Math.min(1, 2 * Math.min(law.cumulativeProbability(seen), law.survivalProbability(seen - 1))));
    }

    void atMost(String test, String measure, double statistic, double limit) {
        findings.add(new Finding(name, test, measure, statistic, OptionalDouble.empty(), statistic <= limit));
    }

    void add(String test, String measure, SignificanceResult result) {
        add(test, measure, result.getStatistic(), result.getPValue());
    }

    private void add(String test, String measure, double statistic, double p) {
        findings.add(new Finding(name, test, measure, statistic, OptionalDouble.of(p), p >= NormalCheck.TEST_LEVEL));
    }
}
