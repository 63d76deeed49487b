package dev.isopath.bench;

import java.util.stream.IntStream;
import net.finmath.exception.CalculationException;
import net.finmath.montecarlo.BrownianMotionFromMersenneRandomNumbers;
import net.finmath.montecarlo.assetderivativevaluation.MonteCarloBlackScholesModel;
import net.finmath.montecarlo.assetderivativevaluation.products.AsianOption;
import net.finmath.time.TimeDiscretization;
import net.finmath.time.TimeDiscretizationFromArray;
import org.apache.commons.rng.sampling.distribution.BoxMullerNormalizedGaussianSampler;
import org.apache.commons.rng.sampling.distribution.NormalizedGaussianSampler;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;
import org.apache.commons.rng.simple.RandomSource;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** What a JVM user would pick instead, on the plain Asian. */
@State(Scope.Benchmark)
public class PeerBenchmark {
    @Param("252")
    public int dates;

    @Param("16384")
    public int paths;

    @Benchmark
    public double finmath() throws CalculationException {
        TimeDiscretization grid = new TimeDiscretizationFromArray(
                IntStream.rangeClosed(0, dates).mapToObj(i -> (double) i / dates), 1e-12);
        TimeDiscretization fixings =
                new TimeDiscretizationFromArray(grid.doubleStream().skip(1).boxed(), 1e-12);
        var shocks = new BrownianMotionFromMersenneRandomNumbers(grid, 1, paths, 1);
        return new AsianOption(grid.getLastTime(), 100, fixings)
                .getValue(new MonteCarloBlackScholesModel(100, 0.05, 0.2, shocks));
    }

    @Benchmark
    public double ziggurat() {
        return loop(ZigguratSampler.NormalizedGaussian.of(RandomSource.XO_SHI_RO_256_PP.create(1L)));
    }

    @Benchmark
    public double boxMuller() {
        return loop(new BoxMullerNormalizedGaussianSampler(RandomSource.XO_SHI_RO_256_PP.create(1L)));
    }

    private double loop(NormalizedGaussianSampler normals) {
        double drift = 0.03 / dates;
        double deviation = 0.2 / Math.sqrt(dates);
        double total = 0;
        for (int path = 0; path < paths; path++) {
            double log = 0;
            double sum = 0;
            for (int date = 0; date < dates; date++) {
                log += drift + deviation * normals.sample();
                sum += Math.exp(log);
            }
            total += Math.max(100 * sum / dates - 100, 0);
        }
        return Math.exp(-0.05) * total / paths;
    }
}
