/** The encoders behind {@link dev.isopath.api.output.Format}. Not part of the library's promise. */
@NullMarked
package dev.isopath.api.output.internal;

import org.jspecify.annotations.NullMarked;
