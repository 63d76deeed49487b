/** The part of a market that one trade uses, with dates turned into years, and the shifts that Greeks make to it. */
@NullMarked
package dev.isopath.pricing.internal.market;

import org.jspecify.annotations.NullMarked;
