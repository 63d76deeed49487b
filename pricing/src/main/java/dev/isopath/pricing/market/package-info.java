/** Immutable market data: spots, curves, dividends, fixings and correlations. */
@NullMarked
package dev.isopath.pricing.market;

import org.jspecify.annotations.NullMarked;
