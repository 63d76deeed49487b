/** Ages a trade along scenarios, and values what is left of it in each. */
@NullMarked
package dev.isopath.pricing.internal.ageing;

import org.jspecify.annotations.NullMarked;
