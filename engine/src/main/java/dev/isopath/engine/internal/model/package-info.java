/** Models that turn shocks into paths of log prices. */
@NullMarked
package dev.isopath.engine.internal.model;

import org.jspecify.annotations.NullMarked;
