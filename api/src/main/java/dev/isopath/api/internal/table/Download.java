package dev.isopath.api.internal.table;

import dev.isopath.api.spi.Records;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A history of prices without the habits of quote sites: currency signs, and yfinance's heading in three rows. */
public final class Download implements Records {
    private static final Pattern SIGNED = Pattern.compile("\\p{Sc}\\h?(\\d[\\d.,'\\h]*)|(\\d[\\d.,'\\h]*)\\p{Sc}");
    private static final int HEADING_ROWS = 3;

    private final Records records;
    private final Deque<Line> ahead = new ArrayDeque<>();

    /** The positions to keep; empty for all. */
    private List<Integer> kept = List.of();

    private long line = -1;

    private Download(Records records) {
        this.records = records;
    }

    public static Sheet of(Sheet sheet) {
        return new Sheet(
                sheet.place(), sheet.kind(), () -> new Download(sheet.opener().open()));
    }

    @Override
    public @Nullable List<?> next() throws IOException {
        if (line < 0) readHeading();
        Line next = ahead.isEmpty() ? Line.next(records) : ahead.remove();
        if (next == null) return null;
        line = next.number();
        return (kept.isEmpty() ? next.cells().stream() : kept.stream().map(next::cell))
                .map(Download::unsigned)
                .toList();
    }

    /** A row of fields and a row of tickers, in either order, become one heading of the tickers over their closes. */
    private void readHeading() throws IOException {
        line = 0;
        while (ahead.size() < HEADING_ROWS) {
            Line next = Line.next(records);
            if (next == null) return;
            ahead.add(next);
        }
        List<Line> rows = List.copyOf(ahead);
        List<String> labels =
                rows.stream().map(row -> Words.key(row.cell(0).text())).toList();
        if (!labels.subList(0, 2).containsAll(List.of("price", "ticker"))) return;
        List<Cell> fields = unmerged(rows.get(labels.indexOf("price")));
        List<Cell> tickers = unmerged(rows.get(labels.indexOf("ticker")));
        List<String> keys =
                fields.stream().map(field -> Words.key(field.text())).toList();
        String close = keys.contains("adjclose") ? "adjclose" : "close";
        kept = IntStream.range(0, keys.size())
                .filter(at -> at == 0 || keys.get(at).equals(close))
                .boxed()
                .toList();
        tickers.set(0, Cell.of("date"));
        ahead.clear();
        ahead.add(new Line(rows.get(1).number(), tickers));
        if (rows.get(2).filled().size() > 1) ahead.add(rows.get(2));
    }

    /** A workbook has a merged heading only in its first cell. */
    private List<Cell> unmerged(Line row) {
        int width = ahead.stream().mapToInt(any -> any.cells().size()).max().orElseThrow();
        List<Cell> cells = new ArrayList<>(List.of(row.cell(0)));
        for (int at = 1; at < width; at++) cells.add(row.cell(at).isEmpty() ? cells.get(at - 1) : row.cell(at));
        return cells;
    }

    private static Cell unsigned(Cell cell) {
        Matcher amount = SIGNED.matcher(cell.text());
        return amount.matches() ? Cell.of(amount.group(amount.group(1) == null ? 2 : 1)) : cell;
    }

    @Override
    public long line() {
        return line;
    }

    @Override
    public void close() throws IOException {
        records.close();
    }
}
