package dev.isopath.api;

import dev.isopath.api.internal.book.BookLayout;
import dev.isopath.api.internal.market.MarketFiles;
import dev.isopath.api.internal.market.MarketTable;
import dev.isopath.api.internal.market.MarketTables;
import dev.isopath.api.internal.table.Excerpt;
import dev.isopath.api.internal.table.InputTable;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;

/** A market's tables, not yet read, to send to another machine. It is not for storing. */
public final class MarketCopy implements Serializable {
    private static final long serialVersionUID = 1L;

    /** No market, for a book whose rows are self-contained. */
    public static final MarketCopy NONE = new MarketCopy(Map.of());

    private final Map<MarketTable, Excerpt> tables = new EnumMap<>(MarketTable.class);

    private MarketCopy(Map<MarketTable, InputTable> open) {
        open.forEach((kind, table) -> tables.put(kind, Excerpt.of(table)));
    }

    /** Copies what {@link MarketData#read} would read. */
    public static MarketCopy of(Path folderOrWorkbook, ReadOptions options) {
        return MarketFiles.read(folderOrWorkbook, options, BookLayout::isBook, MarketCopy::new);
    }

    public MarketData read(ReadOptions options) {
        Map<MarketTable, InputTable> open = new EnumMap<>(MarketTable.class);
        tables.forEach((kind, excerpt) -> open.put(kind, excerpt.table(kind.layout(), options)));
        open.values().forEach(InputTable::requireValuationDate);
        return new MarketData(new MarketTables(open, options));
    }
}
