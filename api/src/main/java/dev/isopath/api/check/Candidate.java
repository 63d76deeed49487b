package dev.isopath.api.check;

import dev.isopath.engine.normal.NormalSampler;
import dev.isopath.engine.normal.NormalStream;
import dev.isopath.engine.normal.Sampler;
import java.util.Locale;
import java.util.function.DoubleSupplier;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.core.source64.XoShiRo256PlusPlus;
import org.apache.commons.rng.sampling.distribution.MarsagliaNormalizedGaussianSampler;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;
import org.apache.commons.statistics.distribution.NormalDistribution;

/** A sampler to check: a source of uniforms, and a transform of them. The last three are bad on purpose. */
public enum Candidate {
    /** Isopath's own, on the kernels that make its prices. */
    BOX_MULLER,
    /** Marsaglia's polar method, from Commons RNG. */
    POLAR,
    /** The modified ziggurat, from Commons RNG. */
    ZIGGURAT,
    /** The inverse of the normal distribution, from Commons Statistics. */
    INVERSE_CDF,
    /** Box-Muller on a source that gives nothing from 0.45 to 0.55. Its pairs still show no correlation. */
    GAP,
    /** Box-Muller with one uniform for both the radius and the angle. */
    SAME_UNIFORM,
    /** The sum of twelve uniforms, less 6. It has the right mean and variance, and thin tails. */
    SUM_OF_12;

    private static final double HALF_GAP = 0.05;

    /** Its name on the command line, such as {@code box-muller}. */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** The source alone. */
    Sampler uniforms(NormalStream stream) {
        return this == BOX_MULLER ? stream.uniforms() : source(stream)::nextDouble;
    }

    /** The source and the transform together. The others take only their seed from the stream. */
    NormalSampler normals(NormalStream stream) {
        return this == BOX_MULLER ? stream : transform(source(stream));
    }

    /** The transform alone, on any source. */
    NormalSampler transform(UniformRandomProvider source) {
        return switch (this) {
            case BOX_MULLER, GAP -> NormalSampler.over(source::nextDouble);
            case POLAR -> new MarsagliaNormalizedGaussianSampler(source)::sample;
            case ZIGGURAT -> ZigguratSampler.NormalizedGaussian.of(source)::sample;
            case INVERSE_CDF -> {
                NormalDistribution normal = NormalDistribution.of(0, 1);
                yield () -> normal.inverseCumulativeProbability(Math.max(0x1p-53, source.nextDouble()));
            }
            case SAME_UNIFORM -> NormalSampler.over(eachTwice(source));
            case SUM_OF_12 ->
                () -> {
                    double sum = -6;
                    for (int i = 0; i < 12; i++) sum += source.nextDouble();
                    return sum;
                };
        };
    }

    private UniformRandomProvider source(NormalStream stream) {
        UniformRandomProvider sound = new XoShiRo256PlusPlus(stream.longs(4).toArray());
        if (this != GAP) return sound;
        return () -> {
            long bits = sound.nextLong();
            while (Math.abs((bits >>> 11) * 0x1p-53 - 0.5) < HALF_GAP) bits = sound.nextLong();
            return bits;
        };
    }

    private static DoubleSupplier eachTwice(UniformRandomProvider source) {
        return new DoubleSupplier() {
            private double last;
            private boolean repeats = true;

            @Override
            public double getAsDouble() {
                repeats = !repeats;
                if (!repeats) last = source.nextDouble();
                return last;
            }
        };
    }
}
