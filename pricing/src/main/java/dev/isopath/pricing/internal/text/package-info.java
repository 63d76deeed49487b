/** Numbers in messages. */
@NullMarked
package dev.isopath.pricing.internal.text;

import org.jspecify.annotations.NullMarked;
