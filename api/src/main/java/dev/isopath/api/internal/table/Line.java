package dev.isopath.api.internal.table;

import dev.isopath.api.spi.Records;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A raw row that has something in it. */
record Line(long number, List<Cell> cells) {
    /** The next such row, or null at the end. */
    static @Nullable Line next(Records records) throws IOException {
        for (var values = records.next(); values != null; values = records.next()) {
            List<Cell> cells = new ArrayList<>(values.size());
            boolean filled = false;
            for (Object value : values) {
                Cell cell = Cell.of(value);
                cells.add(cell);
                filled = filled || !isRuling(cell.text());
            }
            if (filled) return new Line(records.line(), cells);
        }
        return null;
    }

    /** Whether a cell is empty or only draws a line. */
    static boolean isRuling(String text) {
        for (int i = 0; i < text.length(); i++) {
            if ("-=_`".indexOf(text.charAt(i)) < 0) return false;
        }
        return true;
    }

    Cell cell(int position) {
        return position < cells.size() ? cells.get(position) : Cell.BLANK;
    }

    List<String> filled() {
        return cells.stream().map(Cell::text).filter(text -> !text.isEmpty()).toList();
    }
}
