/** The ways of valuing a trade, and the one function that chooses among them. */
@NullMarked
package dev.isopath.pricing.internal.estimator;

import org.jspecify.annotations.NullMarked;
