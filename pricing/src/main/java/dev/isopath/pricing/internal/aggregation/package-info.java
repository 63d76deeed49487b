/** A book's totals and netting sets: value at risk, exposure and stress. */
@NullMarked
package dev.isopath.pricing.internal.aggregation;

import org.jspecify.annotations.NullMarked;
