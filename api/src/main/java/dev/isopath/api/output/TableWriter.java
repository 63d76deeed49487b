package dev.isopath.api.output;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/**
 * Streams a table to a sink, by rows or by whole batches, in constant memory. A failed write is an {@link
 * UncheckedIOException}, and a number that is not finite an {@link ArithmeticException}.
 *
 * <pre>{@code
 * try (PendingFile file = PendingFile.create(path);
 *         TableWriter table = Format.CSV.open(layout, file.channel())) {
 *     table.addRow("a", 1.5);
 *     table.finish();
 *     file.commit();
 * }
 * }</pre>
 */
public final class TableWriter implements AutoCloseable {
    /** Single rows are gathered into batches of about this many cells. */
    private static final int CELLS_A_BATCH = 1 << 16;

    private final BatchSink sink;
    private final Batch gathered;

    public TableWriter(Layout layout, BatchSink sink) {
        this.sink = sink;
        this.gathered =
                new Batch(layout, Math.max(1, CELLS_A_BATCH / layout.columns().size()));
    }

    /** Adds a row, as {@link Batch#addRow} does. */
    public void addRow(@Nullable Object... cells) {
        gathered.addRow(cells);
        if (gathered.isFull()) sendGathered();
    }

    /** Adds the batch's rows. It may be refilled as soon as this returns. */
    public void write(Batch batch) {
        if (!batch.columns().equals(gathered.columns())) {
            throw new IllegalArgumentException("the batch has other columns than the table");
        }
        sendGathered();
        send(batch);
    }

    /** Ends the table. Call it once, and only if every row was added. */
    public void finish() {
        sendGathered();
        try {
            sink.finish();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        try {
            sink.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void sendGathered() {
        send(gathered);
        gathered.setRows(0);
    }

    private void send(Batch batch) {
        if (batch.rows() == 0) return;
        batch.requireFinite();
        try {
            sink.write(batch);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
