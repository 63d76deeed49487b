package dev.isopath.api.internal.market;

import dev.isopath.api.InputException;
import dev.isopath.api.internal.table.Dates;
import dev.isopath.api.internal.table.Document;
import dev.isopath.api.internal.table.Preview;
import dev.isopath.api.internal.table.Sheet;
import dev.isopath.api.internal.table.Words;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Tells, of what lies beside a market's tables, whether it is a table that may hold market data. */
final class UnreadTables {
    private static final String TABLE_FILES = ".*\\.(csv|tsv|tab|psv|xls[xmb]?|ods|parquet|pq|arrows?|feather)(\\..*)?";
    private static final Set<String> PROSE =
            Set.of("readme", "notes", "cover", "about", "info", "contents", "instructions", "license", "licence");

    /** Headings that show a table of shocks, a command's results or a calibration's fit. */
    private static final List<List<String>> NO_MARKET_DATA = List.of(
            List.of("scenario"),
            List.of("scenarioname"),
            List.of("shock"),
            List.of("status", "message"),
            List.of("quoted", "fitted"));

    private final Predicate<Preview> isBook;

    UnreadTables(Predicate<Preview> isBook) {
        this.isBook = isBook;
    }

    /** Takes a file's or a sheet's name, and that name without its extension. */
    boolean mayBeMarketData(String name, String stem, Supplier<Document> opener) {
        if (PROSE.contains(Words.key(stem)) || ShockTable.LAYOUT.isCalled(stem)) return false;
        boolean namedAsTable = name.toLowerCase(Locale.ROOT).matches(TABLE_FILES);
        try (Document document = opener.get()) {
            Collection<Sheet> sheets = document.namedSheets().isEmpty()
                    ? List.of(document.sheet(MarketTable.ASSETS.layout()))
                    : document.namedSheets().values();
            return sheets.stream()
                    .anyMatch(sheet -> mayBeMarketData(sheet, namedAsTable || sheet.kind() == Sheet.Kind.WORKBOOK));
        } catch (InputException unreadable) {
            return namedAsTable;
        }
    }

    private boolean mayBeMarketData(Sheet sheet, boolean meantAsTable) {
        Preview preview = new Preview(sheet);
        List<List<String>> rows = preview.rows();
        long wide = rows.stream().filter(row -> row.size() > 1).count();
        long ofData = rows.stream().filter(UnreadTables::hasData).count();
        // Prose has commas too, but few lines with a number between them.
        boolean table = meantAsTable ? wide > 1 || ofData > 1 : wide > 1 && 2 * ofData >= rows.size();
        return table && rows.stream().noneMatch(UnreadTables::headsNoMarketData) && !isBook.test(preview);
    }

    private static boolean hasData(List<String> row) {
        return row.stream().anyMatch(cell -> Words.isNumber(cell) || Dates.isDate(cell));
    }

    private static boolean headsNoMarketData(List<String> row) {
        List<String> keys = row.stream().map(Words::key).toList();
        return !hasData(row) && NO_MARKET_DATA.stream().anyMatch(keys::containsAll);
    }
}
