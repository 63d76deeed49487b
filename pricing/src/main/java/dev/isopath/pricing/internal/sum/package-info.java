/** Options on a weighted sum of lognormals: arithmetic Asians of every kind, baskets and spreads. */
@NullMarked
package dev.isopath.pricing.internal.sum;

import org.jspecify.annotations.NullMarked;
