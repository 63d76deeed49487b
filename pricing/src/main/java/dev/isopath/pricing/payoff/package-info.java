/** What a payoff is written against. The built-in products use nothing else. */
@NullMarked
package dev.isopath.pricing.payoff;

import org.jspecify.annotations.NullMarked;
