/** Statistical tests of a normal sampler, for a model validator: see {@link dev.isopath.api.check.NormalCheck}. */
@NullMarked
package dev.isopath.api.check;

import org.jspecify.annotations.NullMarked;
