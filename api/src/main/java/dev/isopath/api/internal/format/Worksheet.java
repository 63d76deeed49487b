package dev.isopath.api.internal.format;

import dev.isopath.api.spi.Records;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.util.CellRangeAddress;
import org.jspecify.annotations.Nullable;

/** One sheet of a workbook, read as it is shown: a merged cell gives its value to every cell that it covers. */
public final class Worksheet {
    private final Sheet sheet;
    private final boolean hidden;
    private final WorkbookValues values;
    private @Nullable List<CellRangeAddress> merged;

    /** Hears of each merged cell that a row shares with the rows above it, and may refuse it. */
    public interface MergeCheck {
        MergeCheck NONE = (column, firstRow, row) -> {};

        /** Columns count from 0, and rows from 1. */
        void check(int column, long firstRow, long row);
    }

    Worksheet(Sheet sheet, boolean hidden, WorkbookValues values) {
        this.sheet = sheet;
        this.hidden = hidden;
        this.values = values;
    }

    public String name() {
        return sheet.getSheetName();
    }

    public boolean isHidden() {
        return hidden;
    }

    public Records open(MergeCheck check) throws IOException {
        if (merged == null) {
            // A sheet lists its merged cells after its rows, so they cost a pass.
            Iterator<Row> rows = sheet.iterator();
            try (var unused = (Closeable) rows) {
                rows.forEachRemaining(row -> {});
            }
            merged = sheet.getMergedRegions().stream()
                    .sorted(Comparator.comparingInt(CellRangeAddress::getFirstRow))
                    .toList();
        }
        return new WorksheetRecords(new ArrayDeque<>(merged), check);
    }

    private record MergedCell(CellRangeAddress range, Object value, int lastColumn) {}

    private final class WorksheetRecords implements Records {
        private final Iterator<Row> rows = sheet.iterator();
        private final Deque<CellRangeAddress> ahead;
        private final List<MergedCell> current = new ArrayList<>();
        private final MergeCheck check;
        private long line;

        WorksheetRecords(Deque<CellRangeAddress> ahead, MergeCheck check) {
            this.ahead = ahead;
            this.check = check;
        }

        @Override
        public @Nullable List<@Nullable Object> next() {
            if (!rows.hasNext()) return null;
            Row row = rows.next();
            line = Math.max(line + 1, row.getRowNum() + 1L);
            List<@Nullable Object> cells = new ArrayList<>();
            for (Cell cell : row) set(cells, cell.getColumnIndex(), values.get(cell));
            current.removeIf(cell -> cell.range().getLastRow() < row.getRowNum());
            // A row with nothing of its own is only the lower part of a tall row, not a copy of it.
            for (MergedCell cell : current) spread(cells, cell, null);
            if (firstFilled(cells) < 0) cells.clear();
            else fillMerged(cells, row.getRowNum());
            return cells;
        }

        private void fillMerged(List<@Nullable Object> cells, int row) {
            for (MergedCell cell : current) {
                check.check(cell.range().getFirstColumn(), cell.range().getFirstRow() + 1L, line);
                spread(cells, cell, cell.value());
            }
            while (!ahead.isEmpty() && ahead.getFirst().getFirstRow() <= row) {
                CellRangeAddress range = ahead.removeFirst();
                int column = range.getFirstColumn();
                Object value = range.getFirstRow() == row && column < cells.size() ? cells.get(column) : null;
                if (value == null) continue;
                // Text that opens a row and runs across columns is a title, a comment or the label of a total.
                boolean label = value instanceof String && column == firstFilled(cells);
                MergedCell cell = new MergedCell(range, value, label ? column : range.getLastColumn());
                spread(cells, cell, value);
                current.add(cell);
            }
        }

        @Override
        public long line() {
            return line;
        }

        @Override
        public void close() throws IOException {
            ((Closeable) rows).close();
        }
    }

    private static void spread(List<@Nullable Object> cells, MergedCell cell, @Nullable Object value) {
        for (int column = cell.range().getFirstColumn(); column <= cell.lastColumn(); column++) {
            set(cells, column, value);
        }
    }

    private static void set(List<@Nullable Object> cells, int column, @Nullable Object value) {
        if (column >= cells.size()) cells.addAll(Collections.nCopies(column + 1 - cells.size(), null));
        cells.set(column, value);
    }

    private static int firstFilled(List<@Nullable Object> cells) {
        for (int column = 0; column < cells.size(); column++) {
            if (cells.get(column) != null) return column;
        }
        return -1;
    }
}
