/** Greeks as differences of shifted markets on the same shocks, with the estimator held fixed. */
@NullMarked
package dev.isopath.pricing.internal.greeks;

import org.jspecify.annotations.NullMarked;
