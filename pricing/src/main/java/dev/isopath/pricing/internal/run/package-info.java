/** Takes a trade, or a book of them, from terms to result. */
@NullMarked
package dev.isopath.pricing.internal.run;

import org.jspecify.annotations.NullMarked;
