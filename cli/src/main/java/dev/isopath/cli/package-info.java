/**
 * The {@code isopath} command. Each subcommand is one class, listed in {@link dev.isopath.cli.Isopath}, and takes the
 * options that it shares with others from the {@code ...Options} mixins.
 */
@NullMarked
package dev.isopath.cli;

import org.jspecify.annotations.NullMarked;
