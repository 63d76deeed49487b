/** The value of one trade in every scenario, on each date of revaluation. */
@NullMarked
package dev.isopath.pricing.internal.revaluation;

import org.jspecify.annotations.NullMarked;
