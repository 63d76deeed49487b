package dev.isopath.api.check;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.statistics.inference.KolmogorovSmirnovTest;

/** Tests the values one by one, whatever their order. */
final class MarginalChecks {
    private static final int SORTED_VALUES = 100_000;

    final Histogram histogram = new Histogram();

    /** Sums of the Hermite polynomials z, z^2 - 1, z^3 - 3z and z^4 - 6z^2 + 3. The kth has mean 0 and variance k!. */
    private final double[] hermite = new double[4];

    private double[] leading = {};
    private long count;

    void add(double[] values) {
        if (count == 0) leading = Arrays.copyOf(values, Math.min(values.length, SORTED_VALUES));
        count += values.length;
        histogram.add(values);
        for (double z : values) {
            double square = z * z;
            hermite[0] += z;
            hermite[1] += square - 1;
            hermite[2] += z * (square - 3);
            hermite[3] += square * (square - 6) + 3;
        }
    }

    List<CheckResult.Tail> tails() {
        return IntStream.rangeClosed(1, 5).mapToObj(histogram::tail).toList();
    }

    List<Finding> findings() {
        CheckGroup group = new CheckGroup("margins");
        group.centred("mean is 0", hermite[0], count, 1);
        group.centred("variance is 1", hermite[1], count, 2);
        group.centred("skewness is 0", hermite[2], count, 6);
        group.centred("kurtosis is 3", hermite[3], count, 24);
        histogram.testFit(group, "histogram is normal");
        group.add(
                "first 100,000 are normal",
                "Kolmogorov-Smirnov",
                KolmogorovSmirnovTest.withDefaults().test(leading, CheckGroup.NORMAL::cumulativeProbability));
        for (int sigmas = 3; sigmas <= 5; sigmas++) {
            CheckResult.Tail tail = histogram.tail(sigmas);
            group.rare("count beyond " + sigmas + " deviations", tail.count(), tail.expected());
        }
        return group.findings();
    }
}
