/** Turns a row of a book into a trade: its position, its product, its schedules and its market. */
@NullMarked
package dev.isopath.api.internal.book;

import org.jspecify.annotations.NullMarked;
