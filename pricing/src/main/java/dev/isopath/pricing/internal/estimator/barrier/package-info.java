/** One barrier on one lognormal: its formula if it is continuous, and pre-integration if it is monitored on dates. */
@NullMarked
package dev.isopath.pricing.internal.estimator.barrier;

import org.jspecify.annotations.NullMarked;
