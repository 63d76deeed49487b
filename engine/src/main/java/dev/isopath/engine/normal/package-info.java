/**
 * Normal random numbers by the Box-Muller transform, on the kernels that make Isopath's prices. Start with {@link
 * dev.isopath.engine.normal.NormalStream}. A sampler serves one thread: split a stream to give each thread its own.
 */
@NullMarked
package dev.isopath.engine.normal;

import org.jspecify.annotations.NullMarked;
