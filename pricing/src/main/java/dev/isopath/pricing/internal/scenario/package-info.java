/** Joint paths of a whole market. They depend on the market, the settings and their times, and never on a book. */
@NullMarked
package dev.isopath.pricing.internal.scenario;

import org.jspecify.annotations.NullMarked;
