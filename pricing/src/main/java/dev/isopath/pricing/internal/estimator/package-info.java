/** What every estimator shares: a trade as a sum of legs, and a value as a known part plus a simulated one. */
@NullMarked
package dev.isopath.pricing.internal.estimator;

import org.jspecify.annotations.NullMarked;
