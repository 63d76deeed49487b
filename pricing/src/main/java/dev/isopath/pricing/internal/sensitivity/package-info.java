/** Greeks, as differences between a trade's values on shifted markets. */
@NullMarked
package dev.isopath.pricing.internal.sensitivity;

import org.jspecify.annotations.NullMarked;
