package dev.isopath.api;

import dev.isopath.api.internal.book.BookLayout;
import dev.isopath.api.internal.market.MarketAssembly;
import dev.isopath.api.internal.market.MarketFiles;
import dev.isopath.api.internal.market.MarketTables;
import dev.isopath.api.internal.table.Document;
import dev.isopath.pricing.market.Market;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * A market as its tables give it. A bad row fails only what needs it: the trades on its underlying or in its currency.
 * It is immutable, and holds no file open.
 */
public final class MarketData {
    private final MarketTables tables;

    MarketData(MarketTables tables) {
        this.tables = tables;
    }

    /** Reads a folder of tables, or a workbook. If it cannot be read at all, an {@link InputException} says why. */
    public static MarketData read(Path folderOrWorkbook, ReadOptions options) {
        return new MarketData(MarketFiles.read(
                folderOrWorkbook, options, BookLayout::isBook, tables -> new MarketTables(tables, options)));
    }

    /** The files that {@link #read} would open. */
    public static List<Path> files(Path folderOrWorkbook) {
        return MarketFiles.paths(folderOrWorkbook);
    }

    /** Reads tables from anywhere, each under its name: assets, rates, volatilities and so on. */
    public static MarketData of(Map<String, TableSource> tables, ReadOptions options) {
        Map<String, Supplier<Document>> documents = new TreeMap<>();
        tables.forEach((name, source) -> documents.put(name, source::open));
        return new MarketData(MarketFiles.read(documents, options));
    }

    /** No market, for a book whose rows are self-contained. */
    public static MarketData none(ReadOptions options) {
        return new MarketData(new MarketTables(Map.of(), options));
    }

    /** The names in the assets table, in its order. */
    public List<String> underlyings() {
        return tables.underlyings();
    }

    /** What a user should be told: the quotes of a chain that were set aside, and names that no asset has. */
    public List<String> notes() {
        return tables.notes();
    }

    /** The whole market. If any of it is bad, an {@link InputException} lists the faults. */
    public Market market() {
        return MarketAssembly.whole(tables);
    }

    /** These underlyings with their curves and correlations. Faults elsewhere in the tables do not matter. */
    public Market market(List<String> underlyings) {
        return MarketAssembly.of(tables, underlyings);
    }

    MarketTables tables() {
        return tables;
    }
}
