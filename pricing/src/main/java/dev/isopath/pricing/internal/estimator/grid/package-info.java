/**
 * Finite differences, backwards in time, for a trade on one asset whose state takes few values: barriers, touches and notes,
 * under a lognormal, local volatility or Heston's model.
 */
@NullMarked
package dev.isopath.pricing.internal.estimator.grid;

import org.jspecify.annotations.NullMarked;
