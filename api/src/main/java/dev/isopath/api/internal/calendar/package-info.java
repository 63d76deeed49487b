/** Holiday calendars of exchanges and banks, and the business days that they leave. */
@NullMarked
package dev.isopath.api.internal.calendar;

import org.jspecify.annotations.NullMarked;
