/** What contracts and markets are both written in: times, schedules, and the refusal of a bad term. */
@NullMarked
package dev.isopath.pricing.terms;

import org.jspecify.annotations.NullMarked;
