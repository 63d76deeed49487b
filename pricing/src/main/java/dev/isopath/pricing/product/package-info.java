/** The built-in products. */
@NullMarked
package dev.isopath.pricing.product;

import org.jspecify.annotations.NullMarked;
