/** The options that several commands share, and how their values are read. */
@NullMarked
package dev.isopath.cli.options;

import org.jspecify.annotations.NullMarked;
