package dev.isopath.pricing.internal.estimator;

import dev.isopath.engine.internal.run.Estimator;
import java.util.Optional;
import java.util.function.DoubleSupplier;

/**
 * A value as a part that is known, plus the mean of a part that is simulated.
 *
 * @param bias a bound on what the known part's approximations leave out
 * @param relativeBias the same for the simulated part, as a fraction of it
 * @param bound how far the simulated mean can be from the truth at all, or infinity; it stands in for an error bar that
 *     rests on too few paths
 */
public record Plan(
        double known, Optional<Estimator> simulated, double bias, double relativeBias, DoubleSupplier bound) {
    public static Plan exact(double value) {
        return within(value, 0);
    }

    public static Plan within(double value, double bias) {
        return new Plan(value, Optional.empty(), bias, 0, () -> 0);
    }

    public static Plan simulating(double known, Estimator estimator, DoubleSupplier bound) {
        return new Plan(known, Optional.of(estimator), 0, 0, bound);
    }

    /** The sum of two values, of which at most one has a simulated part. */
    public Plan plus(Plan other) {
        Plan sampled = simulated.isPresent() ? this : other;
        return new Plan(known + other.known, sampled.simulated, bias + other.bias, sampled.relativeBias, sampled.bound);
    }
}
