package dev.isopath.engine.normal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;

class DistributionsTest {
    private static final int COUNT = 200_000;

    @Test
    void scaledAndLognormalValuesAreTheSameSinglyAndInBulk() {
        double[] bulk = new double[1001];
        NormalStream.of(1).scaled(3, 2).fill(bulk);
        assertThat(bulk)
                .isEqualTo(NormalStream.of(1).samples(1001).map(z -> 3 + 2 * z).toArray());
        NormalStream.of(1).lognormal(0.1, 0.5).fill(bulk);
        assertThat(bulk)
                .isEqualTo(NormalStream.of(1).lognormal(0.1, 0.5).samples(1001).toArray());
    }

    @Test
    void theLognormalHasItsMean() {
        double mean = Math.exp(0.1 + 0.25 / 2);
        double error = mean * Math.sqrt(Math.expm1(0.25) / COUNT);
        assertThat(NormalStream.of(1).lognormal(0.1, 0.5).samples(COUNT).sum() / COUNT)
                .isCloseTo(mean, within(4 * error));
    }

    @Test
    void parametersThatCouldGiveNoNumberAreRefused() {
        NormalStream stream = NormalStream.of(1);
        assertThatThrownBy(() -> stream.scaled(0, -1)).hasMessageContaining("0 or more");
        assertThatThrownBy(() -> stream.scaled(Double.NaN, 1)).hasMessageContaining("range");
        assertThatThrownBy(() -> stream.lognormal(0, 100)).hasMessageContaining("range");
    }

    @Test
    void vectorsHaveTheirCovarianceEvenIfItIsSingular() {
        double[] means = {1, -2, 3, 4};
        // The third is the sum of the first two, and the fourth is constant.
        double[][] covariance = {{4, -1, 3, 0}, {-1, 1, 0, 0}, {3, 0, 3, 0}, {0, 0, 0, 0}};
        List<double[]> vectors = NormalStream.of(1)
                .multivariate(means, covariance)
                .samples(COUNT)
                .toList();
        for (int i = 0; i < 4; i++) {
            for (int j = 0; j <= i; j++) {
                double sum = 0;
                for (double[] x : vectors) sum += (x[i] - means[i]) * (x[j] - means[j]);
                double error =
                        Math.sqrt((covariance[i][i] * covariance[j][j] + covariance[i][j] * covariance[i][j]) / COUNT);
                assertThat(sum / COUNT).isCloseTo(covariance[i][j], within(4 * error));
            }
        }
        assertThat(vectors).allMatch(x -> Math.abs(x[0] + x[1] + 4 - x[2]) < 1e-12);
    }

    @Test
    void anImpossibleCovarianceIsRefused() {
        assertRefused("negative variance", new double[][] {{1, 0.9, 0.9}, {0.9, 1, -0.9}, {0.9, -0.9, 1}});
        assertRefused("beyond 1", new double[][] {{1, 0.1}, {0.1, 0}});
        assertRefused("not symmetric", new double[][] {{1, 0.5}, {0.4, 1}});
        assertRefused("variance 0 is -1", new double[][] {{-1}});
        assertRefused("finite", new double[][] {{Double.NaN}});
        assertRefused("a row and a column", new double[][] {{1, 0}});
    }

    private static void assertRefused(String reason, double[][] covariance) {
        assertThatThrownBy(() -> NormalStream.of(1).multivariate(new double[covariance.length], covariance))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(reason);
    }
}
