package dev.isopath.engine.internal.kernel;

import static dev.isopath.engine.internal.kernel.Rows.LANES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NormalRowsTest {
    private static final NormalDistribution ORACLE = NormalDistribution.of(0, 1);

    private final NormalRows normal = new NormalRows(new Kernels());
    private final SplittableRandom random = new SplittableRandom(4);
    private final double[] out = Rows.create();

    @ParameterizedTest
    @CsvSource({
        "-9.3, 7.02228424044162603e-21",
        "-15.7, 7.56210317468378078e-56",
        "-23.55, 6.27677960923214761e-123",
        "-31.1, 1.20425620555917065e-212",
        "-37.2, 3.41205434347023897e-303"
    })
    void theFarTailKeepsFourteenDigits(double x, double expected) {
        // The values are mpmath's. Out here Commons Statistics loses x^2 ulps, by rounding x / sqrt 2.
        Arrays.fill(out, x);
        normal.cdf(out, out);
        assertThat(out[0]).isCloseTo(expected, withinPercentage(2e-13));
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-3, 1, 3.5})
    void theDistributionKeepsFourteenDigits(double range) {
        double[] x = random.doubles(LANES, -range, range).toArray();
        normal.cdf(x, out);
        for (int p = 0; p < LANES; p++) {
            assertThat(out[p]).isCloseTo(ORACLE.cumulativeProbability(x[p]), withinPercentage(3e-13));
            assertThat(Normal.cdf(x[p])).isCloseTo(out[p], withinPercentage(1e-13 * (3 + x[p] * x[p] / 10)));
        }
    }

    @Test
    void anIntervalFarOutKeepsItsDigitsAndMayBeInfinite() {
        double[] low = random.doubles(LANES, -15, 15).toArray();
        double[] high = Arrays.stream(low).map(x -> x + 0.5).toArray();
        low[0] = Double.NEGATIVE_INFINITY;
        high[1] = Double.POSITIVE_INFINITY;
        normal.between(low, high, 0, out);
        for (int p = 0; p < LANES; p++) {
            assertThat(out[p]).isCloseTo(ORACLE.probability(low[p], high[p]), withinPercentage(1e-11));
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, 12, 40, 700})
    void theQuantileKeepsFourteenDigits(double depth) {
        double[] p = random.doubles(LANES, -depth, 0).map(StrictMath::exp).toArray();
        p[0] = 1 - 0x1p-53;
        normal.quantile(p, out);
        for (int i = 0; i < LANES; i++) {
            assertThat(out[i]).isCloseTo(ORACLE.inverseCumulativeProbability(p[i]), withinPercentage(3e-13));
        }
    }

    @Test
    void theQuantileIsFiniteAtBothEnds() {
        double[] p = Rows.create();
        p[1] = 1;
        normal.quantile(p, out);
        assertThat(out[0]).isBetween(-38.0, -37.0);
        assertThat(out[1]).isBetween(37.0, 38.0);
    }
}
