/** Estimates a market from price histories: see {@link dev.isopath.pricing.history.MarketEstimate}. */
@NullMarked
package dev.isopath.pricing.history;

import org.jspecify.annotations.NullMarked;
