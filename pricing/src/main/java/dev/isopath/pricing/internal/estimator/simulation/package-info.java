/** The generic estimator, which serves every graph and model, and the bounds on what its paths may miss. */
@NullMarked
package dev.isopath.pricing.internal.estimator.simulation;

import org.jspecify.annotations.NullMarked;
