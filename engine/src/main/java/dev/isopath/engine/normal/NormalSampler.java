package dev.isopath.engine.normal;

import java.util.function.DoubleSupplier;
import org.apache.commons.rng.sampling.distribution.NormalizedGaussianSampler;

/** Independent normals with mean 0 and deviation 1. The samplers made from one draw on it, and so advance it. */
public interface NormalSampler extends Sampler, NormalizedGaussianSampler {
    /**
     * {@link BoxMuller#transform} over any source of uniforms from 0 to 1, ends included, such as {@code
     * random::nextDouble}. It takes two uniforms for each two values, and never reads ahead.
     */
    static NormalSampler over(DoubleSupplier uniforms) {
        return new NormalSampler() {
            private double second;
            private boolean holdsSecond;

            @Override
            public double sample() {
                if (holdsSecond) {
                    holdsSecond = false;
                    return second;
                }
                BoxMuller.Pair pair = BoxMuller.transform(uniforms.getAsDouble(), uniforms.getAsDouble());
                second = pair.second();
                holdsSecond = true;
                return pair.first();
            }
        };
    }

    /** Normals with this mean and standard deviation: mean + deviation z. */
    default Sampler scaled(double mean, double deviation) {
        Mapped.requireInRange(mean, deviation, Double.MAX_VALUE);
        return new Mapped(this, z -> mean + deviation * z);
    }

    /** Positive numbers whose logarithm is normal with this mean and standard deviation. */
    default Sampler lognormal(double logMean, double logDeviation) {
        Mapped.requireInRange(logMean, logDeviation, StrictMath.log(Double.MAX_VALUE));
        return new Mapped(this, z -> StrictMath.exp(logMean + logDeviation * z));
    }

    /** Vectors with these means and this covariance, which may be singular. An impossible one is refused. */
    default MultivariateNormal multivariate(double[] means, double[][] covariance) {
        return new MultivariateNormal(this, means, covariance);
    }
}
