/** Where a command's results go: a file in the format of its extension, or standard output. */
@NullMarked
package dev.isopath.cli.output;

import org.jspecify.annotations.NullMarked;
