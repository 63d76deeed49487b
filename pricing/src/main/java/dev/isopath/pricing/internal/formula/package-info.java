/** Closed forms under Brownian motion. They know nothing of products or markets. */
@NullMarked
package dev.isopath.pricing.internal.formula;

import org.jspecify.annotations.NullMarked;
