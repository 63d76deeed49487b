/** Reads a market's tables, and keeps each fault with the underlying or currency that it belongs to. */
@NullMarked
package dev.isopath.api.internal.market;

import org.jspecify.annotations.NullMarked;
