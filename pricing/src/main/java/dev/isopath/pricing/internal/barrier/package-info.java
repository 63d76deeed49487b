/** Barriers, touches and digitals on one lognormal. */
@NullMarked
package dev.isopath.pricing.internal.barrier;

import org.jspecify.annotations.NullMarked;
