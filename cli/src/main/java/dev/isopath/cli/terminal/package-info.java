/** What a person sees: messages, aligned tables and the progress bar. */
@NullMarked
package dev.isopath.cli.terminal;

import org.jspecify.annotations.NullMarked;
