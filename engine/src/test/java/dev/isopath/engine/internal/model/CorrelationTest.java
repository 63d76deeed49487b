package dev.isopath.engine.internal.model;

import static dev.isopath.engine.internal.kernel.Rows.LANES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.isopath.engine.internal.kernel.Kernels;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CorrelationTest {
    static Stream<Object> valid() {
        return Stream.of(
                new double[][] {{1, 0.6, -0.2}, {0.6, 1, 0.3}, {-0.2, 0.3, 1}},
                constant(2, 1),
                constant(2, -1),
                constant(5, 1),
                constant(3, -0.5),
                constant(250, 0.4),
                constant(250, -1 / 249.0));
    }

    /** With the identity's rows as shocks, mixing gives the loadings themselves. */
    @ParameterizedTest
    @MethodSource("valid")
    void theLoadingsReproduceTheMatrixEvenIfItIsSingular(Object given) {
        double[][] matrix = (double[][]) given;
        Correlation correlation = Correlation.of(matrix).orElseThrow();
        double[][] identity = new double[matrix.length][LANES];
        for (int i = 0; i < matrix.length; i++) identity[i][i] = 1;
        double[][] loadings = correlation.mix(new Kernels(), identity, new double[matrix.length][LANES]);
        double worst = 0;
        for (int i = 0; i < matrix.length; i++) {
            for (int j = 0; j < matrix.length; j++) {
                double product = 0;
                for (int k = 0; k < LANES; k++) product += loadings[i][k] * loadings[j][k];
                worst = Math.max(worst, Math.abs(product - matrix[i][j]));
            }
        }
        assertThat(worst).isLessThan(1e-11);
    }

    @Test
    void factoringStartsNoThread() {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        assertThat(Correlation.of(constant(250, 0.3))).isPresent();
        assertThat(Correlation.of(constant(250, 1))).isPresent();
        assertThat(Thread.getAllStackTraces().keySet())
                .isSubsetOf(before)
                .noneMatch(t -> t.getName().contains("ojAlgo"));
    }

    @Test
    void anAsymmetricMatrixIsRefused() {
        assertThatThrownBy(() -> Correlation.of(new double[][] {{1, 0.5}, {0.4, 1}}))
                .hasMessageContaining("symmetric");
    }

    @Test
    void anImpossibleMatrixIsRefusedAndItsCulpritsAreFound() {
        double[][] matrix = constant(8, 0);
        for (int[] pair : new int[][] {{1, 4, 1}, {1, 6, 1}, {4, 6, -1}}) {
            matrix[pair[0]][pair[1]] = 0.9 * pair[2];
            matrix[pair[1]][pair[0]] = 0.9 * pair[2];
        }
        assertThat(Correlation.of(matrix)).isEmpty();
        assertThat(ImpossibleCorrelation.culprits(matrix)).containsExactly(1, 4, 6);
    }

    /**
     * By symmetry the answer has a, a and b off its diagonal, and it is singular, so b = 2 a^2 - 1. The distance
     * 2 (1 - a)^2 + b^2 is then least where 4 a^3 - a - 1 = 0.
     */
    @Test
    void theNearestValidMatrixIsFound() {
        double[][] nearest = ImpossibleCorrelation.nearestValid(new double[][] {{1, 1, 0}, {1, 1, 1}, {0, 1, 1}});
        double a = nearest[0][1];
        assertThat(4 * a * a * a - a - 1).isCloseTo(0, within(1e-8));
        assertThat(nearest[1][2]).isCloseTo(a, within(1e-9));
        assertThat(nearest[0][2]).isCloseTo(2 * a * a - 1, within(1e-9));
        assertThat(Correlation.of(nearest)).isPresent();
    }

    private static double[][] constant(int size, double correlation) {
        double[][] matrix = new double[size][size];
        for (int i = 0; i < size; i++) {
            Arrays.fill(matrix[i], correlation);
            matrix[i][i] = 1;
        }
        return matrix;
    }
}
