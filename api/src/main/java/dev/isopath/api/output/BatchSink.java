package dev.isopath.api.output;

import java.io.IOException;

/** Where a table's batches go: a format's encoder, a terminal, or memory. */
public interface BatchSink extends AutoCloseable {
    /** Takes the batch's rows. The caller may refill the batch as soon as this returns. */
    void write(Batch batch) throws IOException;

    /** Ends a complete table. */
    default void finish() throws IOException {}

    /** Frees what the sink holds. A table that was not finished is left without its ending. */
    @Override
    default void close() throws IOException {}
}
