package dev.isopath.api.output;

import java.io.IOException;
import java.nio.channels.WritableByteChannel;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowFileWriter;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.ipc.ArrowWriter;

/** Writes each batch as one Arrow record batch. */
final class ArrowSink implements BatchSink {
    private final BufferAllocator allocator = new RootAllocator();
    private final VectorSchemaRoot table;
    private final GatheringChannel out;
    private final ArrowWriter writer;

    private ArrowSink(Layout layout, WritableByteChannel channel, boolean file) {
        table = VectorSchemaRoot.create(ArrowColumns.schema(layout), allocator);
        out = new GatheringChannel(channel);
        writer = file
                ? new ArrowFileWriter(table, null, out, layout.metadata())
                : new ArrowStreamWriter(table, null, out);
    }

    static BatchSink file(Layout layout, WritableByteChannel channel) {
        return new ArrowSink(layout, channel, true);
    }

    static BatchSink stream(Layout layout, WritableByteChannel channel) {
        return new ArrowSink(layout, channel, false);
    }

    @Override
    public void write(Batch batch) throws IOException {
        ArrowColumns.empty(table);
        ArrowColumns.append(batch, table);
        writer.writeBatch();
        out.flush();
    }

    @Override
    public void finish() throws IOException {
        writer.end();
        out.flush();
    }

    /** Arrow's writer is not closed: it holds nothing, and would give an unfinished table a valid ending. */
    @Override
    public void close() {
        table.close();
        allocator.close();
    }
}
