package dev.isopath.pricing.internal.estimator;

import dev.isopath.engine.internal.run.Estimator;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;

/**
 * A value as a part that is known, plus the mean of a part that is simulated.
 *
 * @param bias a bound on what the known part's approximations leave out
 * @param relativeBias the same for the simulated part, as a fraction of it
 * @param bound how far the simulated mean can be from the truth at all, or infinity; it stands in for an error bar that
 *     rests on too few paths
 * @param refinement signed changes of the known part on a grid, whose differences between markets give the error of a Greek
 * @param corrections what finer time steps add to the simulated part, if it is the first level of several
 */
public record Plan(
        double known,
        Optional<Estimator> simulated,
        double bias,
        double relativeBias,
        DoubleSupplier bound,
        List<Double> refinement,
        Optional<Corrections> corrections) {
    public Plan(double known, Optional<Estimator> simulated, double bias, double relativeBias, DoubleSupplier bound) {
        this(known, simulated, bias, relativeBias, bound, List.of(), Optional.empty());
    }

    public static Plan refined(double value, double error, double[] changes) {
        return new Plan(
                value,
                Optional.empty(),
                error,
                0,
                () -> 0,
                Arrays.stream(changes).boxed().toList(),
                Optional.empty());
    }

    public static Plan exact(double value) {
        return within(value, 0);
    }

    public static Plan within(double value, double bias) {
        return new Plan(value, Optional.empty(), bias, 0, () -> 0);
    }

    public static Plan simulating(double known, Estimator estimator, DoubleSupplier bound) {
        return new Plan(known, Optional.of(estimator), 0, 0, bound);
    }

    public Plan correctedBy(Corrections finer) {
        return new Plan(known, simulated, bias, relativeBias, bound, refinement, Optional.of(finer));
    }

    /** The sum of two values, of which at most one has a simulated part. */
    public Plan plus(Plan other) {
        Plan sampled = simulated.isPresent() ? this : other;
        List<Double> changes =
                Stream.concat(refinement.stream(), other.refinement.stream()).toList();
        return new Plan(
                known + other.known,
                sampled.simulated,
                bias + other.bias,
                sampled.relativeBias,
                sampled.bound,
                changes,
                sampled.corrections);
    }
}
