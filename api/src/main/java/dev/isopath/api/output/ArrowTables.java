package dev.isopath.api.output;

import java.util.function.Consumer;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;

/** Gathers a table in memory, for an embedder who wants Arrow and no file. */
public final class ArrowTables {
    private ArrowTables() {}

    /** The rows that the consumer writes, as one Arrow table. The caller closes it, and its memory is the allocator's. */
    public static VectorSchemaRoot gather(Layout layout, BufferAllocator allocator, Consumer<TableWriter> rows) {
        VectorSchemaRoot table = VectorSchemaRoot.create(ArrowColumns.schema(layout), allocator);
        try (TableWriter writer = new TableWriter(layout, batch -> ArrowColumns.append(batch, table))) {
            rows.accept(writer);
            writer.finish();
            return table;
        } catch (RuntimeException | Error failure) {
            table.close();
            throw failure;
        }
    }
}
