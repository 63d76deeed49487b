package dev.isopath.api.internal.table;

import java.util.Map;

/** An open file or table in memory, which holds one table or, as a workbook, several. */
public interface Document extends AutoCloseable {
    /** The rows that hold a table of this layout. */
    Sheet sheet(InputLayout layout);

    /** A workbook's visible sheets by name, in their order. Other documents have none. */
    default Map<String, Sheet> namedSheets() {
        return Map.of();
    }

    /** Refuses a workbook in which only a hidden sheet is named for a table: it may be needed, or be an old copy. */
    default void refuseIfOnlyHidden(InputLayout layout) {}

    @Override
    default void close() {}
}
