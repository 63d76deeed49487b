/** The mathematics of the smile: a local volatility fitted to quotes, and Heston's transform and calibration. */
@NullMarked
package dev.isopath.pricing.internal.smile;

import org.jspecify.annotations.NullMarked;
