/** Evolves blocks of paths, and evaluates a live trade's graph on them. It serves every product and model. */
@NullMarked
package dev.isopath.pricing.internal.path;

import org.jspecify.annotations.NullMarked;
