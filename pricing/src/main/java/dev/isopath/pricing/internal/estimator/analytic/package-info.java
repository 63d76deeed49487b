/** Legs that have a formula, under a lognormal or under Heston's model. */
@NullMarked
package dev.isopath.pricing.internal.estimator.analytic;

import org.jspecify.annotations.NullMarked;
