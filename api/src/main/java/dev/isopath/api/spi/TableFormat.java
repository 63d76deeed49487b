package dev.isopath.api.spi;

import java.io.IOException;
import java.nio.file.Path;

/** A binary format of tables with named, typed columns. Implementations are found by {@link java.util.ServiceLoader}. */
public interface TableFormat {
    /**
     * The ASCII characters that every file of this format starts with: at most eight. A file whose first kilobyte has no
     * control character but white space is taken for text, and is offered to no format.
     */
    String signature();

    /** Opens a file at its start. The first record holds the columns' names. */
    Records open(Path file) throws IOException;
}
