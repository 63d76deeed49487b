/** A product's timeline set against a market: its dates in years, and its past resolved, in this one place. */
@NullMarked
package dev.isopath.pricing.internal.contract;

import org.jspecify.annotations.NullMarked;
