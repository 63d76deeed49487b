/** Options on a weighted sum of lognormal prices, by conditioning on their geometric average. */
@NullMarked
package dev.isopath.pricing.internal.estimator.conditioning;

import org.jspecify.annotations.NullMarked;
