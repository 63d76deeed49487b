package dev.isopath.engine.internal.kernel;

import static dev.isopath.engine.internal.kernel.Rows.LANES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.rng.core.source64.XoShiRo256PlusPlus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The oracles are series summed in 50-digit decimals, so that an error can be measured to a fraction of an ulp. */
class KernelsTest {
    private static final MathContext DIGITS = new MathContext(50, RoundingMode.HALF_EVEN);
    private static final BigDecimal TWO_PI = new BigDecimal("6.28318530717958647692528676655900576839433879875021");
    private static final BigDecimal LN2 = new BigDecimal("0.693147180559945309417232121458176568075500134360255");
    private static final int ROWS = 12;

    static Stream<Kernels> forms() throws ReflectiveOperationException {
        // The vector form is compiled apart, so it is found by name here too.
        Class<? extends KernelSet> vector = Class.forName(KernelSet.class.getPackageName() + ".VectorKernels")
                .asSubclass(KernelSet.class);
        return Stream.of(
                new Kernels(new PlainKernels()),
                new Kernels(vector.getDeclaredConstructor().newInstance()));
    }

    @Test
    void threadsOnTheVectorFormKeepTheirOwnOperands() {
        List<KernelSet> forms = Stream.generate(
                        () -> KernelChoice.newVectorForm().orElseThrow())
                .limit(4)
                .toList();
        assertThat(forms).doesNotHaveDuplicates();
        IntStream.range(0, forms.size()).parallel().forEach(drift -> {
            double[] walk = Rows.create();
            double[] still = Rows.create();
            for (int step = 0; step < 2000; step++) forms.get(drift).step(walk, drift, 0, still, walk);
            assertThat(walk).containsOnly(2000.0 * drift);
        });
    }

    @ParameterizedTest
    @MethodSource("forms")
    void everyLaneIsTheXoshiroOfCommonsRng(Kernels kernels) {
        Lanes lanes = seeded();
        List<XoShiRo256PlusPlus> oracles = IntStream.range(0, LANES)
                .mapToObj(p -> new XoShiRo256PlusPlus(lanes.state(p)))
                .toList();
        double[][] rows = {Rows.create(), Rows.create(), Rows.create()};
        for (int round = 0; round < 5; round++) {
            kernels.uniforms(lanes, rows[0]);
            kernels.uniforms(lanes, rows[1], rows[2]);
            for (double[] row : rows) {
                assertThat(row)
                        .containsExactly(oracles.stream()
                                .mapToDouble(o -> ((o.next() >>> 12) + 0.5) * 0x1p-52)
                                .toArray());
            }
        }
    }

    @ParameterizedTest
    @MethodSource("forms")
    void aSourceOfAllZerosOrAllOnesGivesFiniteNormals(Kernels kernels) {
        Lanes zeros = new Lanes();
        double[] first = Rows.create();
        double[] second = Rows.create();
        kernels.normals(zeros, first, second);
        assertThat(first[0]).isCloseTo(Math.sqrt(2 * 53 * StrictMath.log(2)), within(1e-14));

        // With s0 = 0, the output is s3 rotated.
        Lanes ones = new Lanes();
        Arrays.fill(ones.s3, -1);
        kernels.uniforms(ones, first);
        assertThat(first).containsOnly(1 - 0x1p-53);
        Arrays.fill(second, 1 - 0x1p-53);
        kernels.boxMuller(first, second);
        assertThat(first[0]).isCloseTo(0x1p-26, withinPercentage(1e-10));
    }

    @ParameterizedTest
    @MethodSource("forms")
    void stepsSumsAndExtremesAreThoseOfOneNumberAtATime(Kernels kernels) {
        Random random = new Random(1);
        double[] x = random.doubles(LANES, -1, 1).toArray();
        double[] y = random.doubles(LANES, -1, 1).toArray();
        double[] stepped = Rows.create();
        double[] lowest = Rows.create();
        double[] highest = Rows.create();
        kernels.step(x, 0.1, 0.3, y, stepped);
        double[] combined = Rows.create();
        kernels.combine(new double[][] {{7}, {1, 2, 3, 4, 5, 6}}, new double[][] {x, y, x, y, x, y}, new double[][] {
            Rows.create(), combined
        });
        kernels.keepLowest(lowest, x, y);
        kernels.keepHighest(highest, x, y);
        for (int p = 0; p < LANES; p++) {
            assertThat(stepped[p]).isEqualTo(Math.fma(0.3, y[p], x[p] + 0.1));
            double sum = 0;
            for (int i = 1; i <= 6; i++) sum = Math.fma(i, i % 2 == 1 ? x[p] : y[p], sum);
            assertThat(combined[p]).isEqualTo(sum);
            assertThat(lowest[p]).isEqualTo(Math.min(0, Math.min(x[p], y[p])));
            assertThat(highest[p]).isEqualTo(Math.max(0, Math.max(x[p], y[p])));
        }
    }

    @ParameterizedTest
    @MethodSource("forms")
    void aStrideIsTwoStepsAndTheirExtreme(Kernels kernels) {
        Random random = new Random(1);
        double[] start = random.doubles(LANES, -1, 1).toArray();
        double[] y = random.doubles(LANES, -1, 1).toArray();
        double[] z = random.doubles(LANES, -1, 1).toArray();
        Stride stride = new Stride();
        stride.first(0.1, 0.3, y);
        stride.second(-0.2, 0.7, z);
        double[] x = start.clone();
        double[] lowest = Rows.create();
        double[] highest = Rows.create();
        kernels.stride(x, stride, -1, lowest);
        kernels.stride(start.clone(), stride, 1, highest);
        for (int p = 0; p < LANES; p++) {
            double first = Math.fma(0.3, y[p], start[p] + 0.1);
            double second = Math.fma(0.7, z[p], first - 0.2);
            assertThat(x[p]).isEqualTo(second);
            assertThat(lowest[p]).isEqualTo(Math.min(0, Math.min(first, second)));
            assertThat(highest[p]).isEqualTo(Math.max(0, Math.max(first, second)));
        }
    }

    @ParameterizedTest
    @MethodSource("forms")
    void logIsWithinTwoAndAHalfUlps(Kernels kernels) {
        double[] edges = {
            Double.MIN_NORMAL,
            Double.MAX_VALUE,
            0x1p-53,
            1 - 0x1p-53,
            1 + 0x1p-52,
            0.5,
            2,
            Math.sqrt(2),
            Math.sqrt(0.5),
            Math.nextDown(Math.sqrt(2)),
            Math.nextDown(Math.sqrt(0.5))
        };
        SplittableRandom random = new SplittableRandom(1);
        for (int row = 0; row < ROWS; row++) {
            int range = row % 3 == 0 ? 1022 : row % 3;
            double[] x = inputs(edges, () -> Math.scalb(random.nextDouble(1, 2), random.nextInt(-range, range)));
            double[] out = Rows.create();
            kernels.log(x, out);
            for (int p = 0; p < LANES; p++)
                assertThat(ulps(out[p], log(x[p]))).as("log %s", x[p]).isLessThan(2.5);
        }
    }

    @ParameterizedTest
    @MethodSource("forms")
    void expIsWithinOneUlp(Kernels kernels) {
        double half = StrictMath.log(2) / 2;
        double[] edges = {0, -0.0, 1e-300, -1e-17, half, -half, Math.nextUp(half), 709.4, -708.3};
        SplittableRandom random = new SplittableRandom(2);
        for (int row = 0; row < ROWS; row++) {
            double range = row % 2 == 0 ? 708 : 3;
            double[] x = inputs(edges, () -> random.nextDouble(-range, range));
            double[] out = Rows.create();
            kernels.exp(x, out);
            for (int p = 0; p < LANES; p++)
                assertThat(ulps(out[p], exp(x[p]))).as("exp %s", x[p]).isLessThan(1);
        }
    }

    @ParameterizedTest
    @MethodSource("forms")
    void expRunsToZeroAndInfinityAndKeepsNaN(Kernels kernels) {
        double[] x = inputs(new double[] {-710, -1e12, 710, 1e12, Double.NaN}, () -> 0);
        kernels.exp(x, x);
        assertThat(Arrays.copyOf(x, 4)).containsExactly(0, 0, Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);
        assertThat(x[4]).isNaN();
    }

    @ParameterizedTest
    @MethodSource("forms")
    void boxMullerIsWithinFourUlpsEvenWhereSineOrCosineVanishes(Kernels kernels) {
        double tiny = 0x1p-53;
        double[] radii = {tiny, 1 - tiny, 0.5 + tiny};
        double[] turns = {tiny, 1 - tiny, 0.25 - tiny, 0.25 + tiny, 0.5 - tiny, 0.5 + tiny, 0.75 - tiny, 0.75 + tiny};
        SplittableRandom random = new SplittableRandom(3);
        DoubleSupplier uniform = () -> ((random.nextLong() >>> 12) + 0.5) * 0x1p-52;
        for (int row = 0; row < ROWS; row++) {
            double[] u = inputs(radii, uniform);
            double[] v = inputs(turns, uniform);
            double[] first = u.clone();
            double[] second = v.clone();
            kernels.boxMuller(first, second);
            for (int p = 0; p < LANES; p++) {
                BigDecimal radius = log(u[p]).multiply(BigDecimal.valueOf(-2)).sqrt(DIGITS);
                BigDecimal angle = TWO_PI.multiply(new BigDecimal(v[p]), DIGITS);
                assertThat(ulps(first[p], radius.multiply(wave(angle, 0)))).isLessThan(4);
                assertThat(ulps(second[p], radius.multiply(wave(angle, 1)))).isLessThan(4);
            }
        }
    }

    /** Long enough for C2 to compile both forms, so that its vector code is compared too. */
    @Test
    void theFormsHaveEqualBitsBeforeAndAfterCompilation() throws ReflectiveOperationException {
        List<Long> digests = forms().map(KernelsTest::digest).toList();
        assertThat(digests.get(1)).isEqualTo(digests.get(0));
    }

    private static long digest(Kernels kernels) {
        Lanes lanes = seeded();
        double[][] rows = {Rows.create(), Rows.create(), Rows.create(), Rows.create()};
        long digest = 0;
        for (int round = 0; round < 20_000; round++) {
            kernels.normals(lanes, rows[0], rows[1]);
            Rows.affine(200, rows[0], 0, rows[2]);
            kernels.exp(rows[2], rows[2]);
            kernels.log(rows[2], rows[2]);
            kernels.uniforms(lanes, rows[3]);
            kernels.addExp(0.3, rows[1], rows[3]);
            for (double[] row : rows) digest = 31 * digest + Arrays.hashCode(row);
        }
        return digest;
    }

    private static Lanes seeded() {
        Lanes lanes = new Lanes();
        lanes.seed(1, 2, 3, 4);
        return lanes;
    }

    private static double[] inputs(double[] edges, DoubleSupplier others) {
        return DoubleStream.concat(Arrays.stream(edges), DoubleStream.generate(others))
                .limit(LANES)
                .toArray();
    }

    private static double ulps(double value, BigDecimal exact) {
        BigDecimal ulp = new BigDecimal(Math.ulp(exact.doubleValue()));
        return new BigDecimal(value).subtract(exact).abs().divide(ulp, DIGITS).doubleValue();
    }

    /** e log 2 + 2 atanh((m - 1) / (m + 1)). */
    private static BigDecimal log(double x) {
        int exponent = Math.getExponent(x);
        BigDecimal m = new BigDecimal(Math.scalb(x, -exponent));
        BigDecimal s = m.subtract(BigDecimal.ONE).divide(m.add(BigDecimal.ONE), DIGITS);
        BigDecimal sum = BigDecimal.ZERO;
        BigDecimal power = s.add(s);
        for (int k = 1; k < 90; k += 2, power = power.multiply(s).multiply(s, DIGITS)) {
            sum = sum.add(power.divide(BigDecimal.valueOf(k), DIGITS), DIGITS);
        }
        return sum.add(LN2.multiply(BigDecimal.valueOf(exponent)), DIGITS);
    }

    private static BigDecimal exp(double x) {
        BigDecimal small = new BigDecimal(x).divide(BigDecimal.valueOf(4096), DIGITS);
        BigDecimal sum = BigDecimal.ZERO;
        BigDecimal term = BigDecimal.ONE;
        for (int k = 1; k < 28; term = term.multiply(small).divide(BigDecimal.valueOf(k++), DIGITS))
            sum = sum.add(term, DIGITS);
        return sum.pow(4096, DIGITS);
    }

    /** Taylor's series of the cosine from power 0, or of the sine from power 1. */
    private static BigDecimal wave(BigDecimal angle, int power) {
        BigDecimal sum = BigDecimal.ZERO;
        BigDecimal term = angle.pow(power);
        for (int k = power; k < 75; k += 2) {
            sum = sum.add(term, DIGITS);
            term = term.multiply(angle).multiply(angle).divide(BigDecimal.valueOf(-(k + 1L) * (k + 2)), DIGITS);
        }
        return sum;
    }
}
