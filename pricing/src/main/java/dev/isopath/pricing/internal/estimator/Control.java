package dev.isopath.pricing.internal.estimator;

import dev.isopath.pricing.internal.path.PathEstimator;
import java.util.function.Supplier;

/**
 * A payoff that is close to a trade's on every path, and whose value is known. Only the difference is then simulated.
 *
 * @param value computed on request, since pilot runs do not need it
 */
record Control(PathEstimator.Deduction deduction, Supplier<Plan> value) {}
