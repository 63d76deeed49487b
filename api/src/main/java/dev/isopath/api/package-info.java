/** Books and markets from tables: open a {@link dev.isopath.api.Book}, and price it with {@code BookPricer}. */
@NullMarked
package dev.isopath.api;

import org.jspecify.annotations.NullMarked;
