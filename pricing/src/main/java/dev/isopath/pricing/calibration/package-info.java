/** Fits a model to an asset's quoted volatilities, and shows how well it does. */
@NullMarked
package dev.isopath.pricing.calibration;

import org.jspecify.annotations.NullMarked;
