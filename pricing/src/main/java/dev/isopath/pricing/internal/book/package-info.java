/** Takes a book through scenarios or shocks, and sums up what becomes of it. */
@NullMarked
package dev.isopath.pricing.internal.book;

import org.jspecify.annotations.NullMarked;
