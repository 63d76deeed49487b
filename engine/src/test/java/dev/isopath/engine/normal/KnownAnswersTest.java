package dev.isopath.engine.normal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import org.hipparchus.complex.Complex;
import org.hipparchus.linear.EigenDecompositionSymmetric;
import org.hipparchus.linear.MatrixUtils;
import org.junit.jupiter.api.Test;

/** Results from other fields, each within four of its standard errors. */
class KnownAnswersTest {
    private static final int COUNT = 200_000;
    private static final double FOUR_ERRORS = 4 / Math.sqrt(COUNT);
    private static final double BOLTZMANN = 1.380649e-23;
    private static final double DALTON = 1.66053907e-27;

    private final NormalStream normals = NormalStream.of(1);

    @Test
    void aGasHasMaxwellsMeanSpeedAndThreeHalvesKtOfEnergy() {
        double mass = 28.0134 * DALTON;
        double kT = BOLTZMANN * 300;
        double sigma = Math.sqrt(kT / mass);
        Sampler velocity = normals.scaled(0, sigma);
        double[] speeds = DoubleStream.generate(
                        () -> Math.sqrt(velocity.samples(3).map(v -> v * v).sum()))
                .limit(COUNT)
                .toArray();
        assertThat(mean(speeds, v -> v))
                .isCloseTo(
                        Math.sqrt(8 * kT / (Math.PI * mass)), within(FOUR_ERRORS * sigma * Math.sqrt(3 - 8 / Math.PI)));
        assertThat(mean(speeds, v -> mass * v * v / 2 / kT)).isCloseTo(1.5, within(FOUR_ERRORS * Math.sqrt(1.5)));
    }

    @Test
    void aDopplerLineIsHalfAsBrightAtHalfItsKnownWidth() {
        // Sodium at 500 K. The full width at half maximum is sqrt(8 log 2 kT / m) / wavelength: 1.70 GHz.
        double halfWidth = 1.6998e9 / 2;
        double[] shifts = normals.scaled(0, Math.sqrt(BOLTZMANN * 500 / (22.98977 * DALTON)) / 589e-9)
                .samples(10 * COUNT)
                .toArray();
        double slit = halfWidth / 20;
        double centre =
                2 * Arrays.stream(shifts).filter(f -> Math.abs(f) < slit).count();
        double wings = Arrays.stream(shifts)
                .filter(f -> Math.abs(Math.abs(f) - halfWidth) < slit)
                .count();
        assertThat(wings / centre).isCloseTo(0.5, within(4 * 0.5 * Math.sqrt(2 / centre + 1 / wings)));
    }

    @Test
    void aRandomSymmetricMatrixHasWignersSemicircle() {
        int size = 200;
        double[][] matrix = new double[size][size];
        for (int i = 0; i < size; i++) {
            for (int j = 0; j <= i; j++) {
                matrix[i][j] = normals.sample() / Math.sqrt(size);
                matrix[j][i] = matrix[i][j];
            }
        }
        double[] eigenvalues = new EigenDecompositionSymmetric(MatrixUtils.createRealMatrix(matrix)).getEigenvalues();
        for (double x = -2; x <= 2; x += 0.5) {
            double level = x;
            double below = 0.5 + x * Math.sqrt(4 - x * x) / (4 * Math.PI) + Math.asin(x / 2) / Math.PI;
            // Eigenvalues repel, so the count below a level has a variance of only about log(size) / pi^2.
            assertThat(size * mean(eigenvalues, value -> value < level ? 1 : 0))
                    .isCloseTo(size * below, within(4 * Math.sqrt(Math.log(size)) / Math.PI));
        }
    }

    @Test
    void whiteNoiseHasAFlatSpectrum() {
        int length = 32;
        int windows = 5000;
        double[] noise = normals.samples((long) length * windows).toArray();
        for (int frequency = 1; frequency < length / 2; frequency++) {
            double power = 0;
            for (int w = 0; w < windows; w++) {
                Complex sum = Complex.ZERO;
                for (int t = 0; t < length; t++) {
                    sum = sum.add(new Complex(0, 2 * Math.PI * frequency * t / length)
                            .exp()
                            .multiply(noise[w * length + t]));
                }
                power += sum.norm() * sum.norm() / length / windows;
            }
            assertThat(power).isCloseTo(1, within(4 / Math.sqrt(windows)));
        }
    }

    @Test
    void aDiffusionModelsForwardNoiseFollowsItsSchedule() {
        double[] pixels = new double[10_000];
        double[] noise = new double[pixels.length];
        double signal = 1;
        for (int step = 0; step < 1000; step++) {
            double beta = 1e-4 + (0.02 - 1e-4) * step / 999;
            normals.fill(noise);
            for (int p = 0; p < pixels.length; p++)
                pixels[p] = Math.sqrt(1 - beta) * pixels[p] + Math.sqrt(beta) * noise[p];
            signal *= 1 - beta;
            if (step % 100 == 0)
                assertThat(mean(pixels, x -> x * x) / (1 - signal))
                        .isCloseTo(1, within(4 * Math.sqrt(2.0 / pixels.length)));
        }
    }

    private static double mean(double[] values, DoubleUnaryOperator function) {
        return Arrays.stream(values).map(function).sum() / values.length;
    }
}
