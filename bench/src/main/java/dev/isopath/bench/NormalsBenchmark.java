package dev.isopath.bench;

import dev.isopath.engine.normal.NormalSampler;
import dev.isopath.engine.normal.NormalStream;
import java.util.random.RandomGenerator;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.core.source64.XoShiRo256PlusPlus;
import org.apache.commons.rng.sampling.distribution.BoxMullerNormalizedGaussianSampler;
import org.apache.commons.rng.sampling.distribution.MarsagliaNormalizedGaussianSampler;
import org.apache.commons.rng.sampling.distribution.NormalizedGaussianSampler;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Ways to fill an array with normals. The peers all run on xoshiro256++, as Isopath does. */
@State(Scope.Thread)
public class NormalsBenchmark {
    static final int LENGTH = 10_000;

    private final double[] values = new double[LENGTH];
    private final NormalStream stream = NormalStream.of(1);
    private final UniformRandomProvider source =
            new XoShiRo256PlusPlus(stream.longs(4).toArray());
    private final NormalSampler formula = NormalSampler.over(source::nextDouble);
    private final NormalizedGaussianSampler boxMuller = new BoxMullerNormalizedGaussianSampler(source);
    private final NormalizedGaussianSampler polar = new MarsagliaNormalizedGaussianSampler(source);
    private final NormalizedGaussianSampler ziggurat = ZigguratSampler.NormalizedGaussian.of(source);
    private final NormalDistribution normal = NormalDistribution.of(0, 1);
    private final RandomGenerator jdk = RandomGenerator.of("Xoshiro256PlusPlus");

    @Benchmark
    public double[] fill() {
        stream.fill(values);
        return values;
    }

    @Benchmark
    public double[] oneAtATime() {
        return each(stream);
    }

    @Benchmark
    public double[] plainFormula() {
        return each(formula);
    }

    @Benchmark
    public double[] commonsBoxMuller() {
        return each(boxMuller);
    }

    @Benchmark
    public double[] commonsPolar() {
        return each(polar);
    }

    @Benchmark
    public double[] commonsZiggurat() {
        return each(ziggurat);
    }

    @Benchmark
    public double[] commonsInverse() {
        return each(() -> normal.inverseCumulativeProbability(source.nextDouble()));
    }

    /** The modified ziggurat, which every generator but {@code java.util.Random} uses. */
    @Benchmark
    public double[] jdkNextGaussian() {
        return each(jdk::nextGaussian);
    }

    private double[] each(NormalizedGaussianSampler sampler) {
        for (int i = 0; i < values.length; i++) values[i] = sampler.sample();
        return values;
    }
}
