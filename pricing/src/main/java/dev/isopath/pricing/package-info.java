/** The entry point of the library: {@link dev.isopath.pricing.Pricer}, its settings and its results. */
@NullMarked
package dev.isopath.pricing;

import org.jspecify.annotations.NullMarked;
