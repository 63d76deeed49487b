package dev.isopath.engine.normal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.apache.commons.rng.sampling.distribution.GaussianSampler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NormalStreamTest {
    /** Crosses several blocks, and is odd. */
    private static final int COUNT = 100_001;

    private static final double[] SEQUENCE = NormalStream.of(1).samples(COUNT).toArray();

    @Test
    void theTransformGivesTheTextbookPair() {
        BoxMuller.Pair pair = BoxMuller.transform(StrictMath.exp(-2), 1.0 / 8);
        assertThat(pair.first()).isCloseTo(Math.sqrt(2), within(1e-15));
        assertThat(pair.second()).isCloseTo(Math.sqrt(2), within(1e-15));
        assertThat(BoxMuller.CEILING).isCloseTo(Math.sqrt(106 * Math.log(2)), within(1e-14));
    }

    @Test
    void theKernelsAgreeWithThePlainTransformOnTheSameUniforms() {
        double[] plain = NormalSampler.over(NormalStream.of(1).uniforms()::sample)
                .samples(COUNT)
                .toArray();
        assertThat(SEQUENCE).containsExactly(plain, within(1e-14));
    }

    @Test
    void anyMixOfCallsGivesTheSameSequence() {
        NormalStream stream = NormalStream.of(1);
        SplittableRandom choices = new SplittableRandom(2);
        double[] mixed = new double[COUNT];
        for (int at = 0; at < COUNT; at = (int) stream.position()) {
            int length = Math.min(COUNT - at, choices.nextInt(1500));
            switch (choices.nextInt(5)) {
                case 0 -> mixed[at] = stream.sample();
                case 1 -> mixed[at] = stream.nextGaussian();
                case 2 -> stream.fill(mixed, at, at + length);
                case 3 -> System.arraycopy(stream.samples(length).toArray(), 0, mixed, at, length);
                default -> stream.nextLong();
            }
        }
        assertThat(mixed).isEqualTo(SEQUENCE);
    }

    @Test
    void aJumpEitherWayLandsOnTheSameValues() {
        NormalStream stream = NormalStream.of(1);
        for (int position : new int[] {99_999, 0, 511, 512, 32_767, 32_768, 1, 70_001, 69_000}) {
            stream.jumpTo(position);
            assertThat(stream.samples(2).toArray()).containsExactly(SEQUENCE[position], SEQUENCE[position + 1]);
        }
        stream.jumpTo(1L << 62);
        assertThat(stream.sample()).isBetween(-BoxMuller.CEILING, BoxMuller.CEILING);
        assertThatThrownBy(() -> stream.jumpTo(-1)).hasMessageContaining("position is -1");
    }

    @Test
    void aRestoredStreamContinuesWithTheKeptValue() {
        NormalStream stream = NormalStream.of(-5).split(3);
        stream.fill(new double[777]);
        stream.nextLong();
        NormalStream restored = NormalStream.restore(stream.save());
        assertThat(restored.samples(3).toArray()).isEqualTo(stream.samples(3).toArray());
        assertThat(restored.nextLong()).isEqualTo(stream.nextLong());
        assertThatThrownBy(() -> NormalStream.restore("1:2")).hasMessageContaining("not a saved normal stream");
    }

    @Test
    void everySeedAndSplitIsAnotherStream() {
        Set<Double> firsts = new HashSet<>();
        for (int seed = 0; seed < 5; seed++) {
            NormalStream root = NormalStream.of(seed);
            firsts.add(root.sample());
            for (int i = 0; i < 5; i++) {
                firsts.add(root.split(i).sample());
                for (int j = 0; j < 5; j++) firsts.add(root.split(i).split(j).sample());
            }
        }
        assertThat(firsts).hasSize(5 * (1 + 5 + 25));
    }

    @Test
    void theBitsAreThoseOfThisRelease() {
        // Recorded from this code: it guards reproducibility, not correctness.
        assertThat(Arrays.hashCode(SEQUENCE)).isEqualTo(-2086661370);
    }

    @Test
    void itServesAsAGeneratorAndAsACommonsSampler() {
        RandomGenerator generator = NormalStream.of(1);
        assertThat(generator.nextGaussian(10, 2)).isEqualTo(10 + 2 * SEQUENCE[0]);
        for (int bit = 0; bit < Long.SIZE; bit++) {
            long mask = 1L << bit;
            assertThat(generator
                            .longs(10_000)
                            .filter(word -> (word & mask) != 0)
                            .count())
                    .isCloseTo(5000, within(250L));
        }
        assertThat(new GaussianSampler(NormalStream.of(1), 10, 2).sample()).isEqualTo(10 + 2 * SEQUENCE[0]);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, Double.MIN_VALUE, 1 - 0x1p-53, 1})
    void aSourceStuckAtEitherEndGivesFiniteValues(double uniform) {
        assertThat(NormalSampler.over(() -> uniform).samples(4)).allMatch(Double::isFinite);
    }

    @Test
    void aSourceThatIsNotUniformOnZeroToOneIsRefused() {
        assertThatThrownBy(NormalSampler.over(() -> -0.1)::sample).hasMessageContaining("from 0 to 1");
        assertThatThrownBy(NormalSampler.over(() -> Double.NaN)::sample).hasMessageContaining("from 0 to 1");
    }
}
