package dev.isopath.api.output;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * The columns of a table, and what a reader should know of the run that made it.
 *
 * @param metadata kept by Arrow and Parquet, in the order of its keys
 */
public record Layout(List<Column> columns, Map<String, String> metadata) {
    /** Rises when a stored column or metadata key changes its meaning. */
    private static final String FORMAT_VERSION = "1";

    public Layout {
        columns = List.copyOf(columns);
        metadata = Collections.unmodifiableMap(new TreeMap<>(metadata));
        if (columns.isEmpty()) throw new IllegalArgumentException("a table needs a column");
        Set<String> names = new HashSet<>();
        for (Column column : columns) {
            if (!names.add(column.name())) throw new IllegalArgumentException("two columns are named " + column.name());
        }
    }

    /**
     * A layout with Isopath's own metadata: the table's name, the release, each column's unit and the run's settings,
     * all under keys that begin with {@code isopath.}.
     */
    public static Layout of(String table, List<Column> columns, Map<String, String> settings) {
        Map<String, String> metadata = new TreeMap<>();
        settings.forEach((name, value) -> metadata.put("isopath." + name, value));
        metadata.put("isopath.table", table);
        metadata.put("isopath.version", Release.version());
        metadata.put("isopath.format", FORMAT_VERSION);
        for (Column column : columns) {
            if (!column.unit().isEmpty()) metadata.put("isopath.unit." + column.name(), column.unit());
        }
        return new Layout(columns, metadata);
    }
}
