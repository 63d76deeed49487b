package dev.isopath.cli;

import dev.isopath.cli.terminal.Terminal;

/** One of the things that {@link Isopath} does. Its fields are its options. */
interface Subcommand {
    /** Returns the exit status. What stops the whole run is thrown. */
    int run(Terminal terminal);
}
