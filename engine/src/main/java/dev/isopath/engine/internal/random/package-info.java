/** Reproducible random streams, and the shocks that are made from them. */
@NullMarked
package dev.isopath.engine.internal.random;

import org.jspecify.annotations.NullMarked;
