/** Joint scenarios of a market, and what they do to a book: value at risk, exposure and stress. */
@NullMarked
package dev.isopath.pricing.risk;

import org.jspecify.annotations.NullMarked;
