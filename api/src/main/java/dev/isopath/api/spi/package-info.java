/** How another module adds a file format to the table reader. */
@NullMarked
package dev.isopath.api.spi;

import org.jspecify.annotations.NullMarked;
