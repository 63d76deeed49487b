package dev.isopath.api.internal.table;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A cell as text, without its padding.
 *
 * @param typed whether the file held a number or a date, whose text then follows no local habit
 */
record Cell(String text, boolean typed) {
    static final Cell BLANK = new Cell("", false);

    static Cell of(@Nullable Object value) {
        if (value == null) return BLANK;
        if (value instanceof String text) return text.isEmpty() ? BLANK : new Cell(Words.trim(text), false);
        if (value instanceof Cell cell) return cell;
        if (value instanceof Number number) return new Cell(text(number), true);
        if (value instanceof LocalDateTime time && time.toLocalTime().equals(LocalTime.MIDNIGHT)) {
            return of(time.toLocalDate());
        }
        if (value instanceof byte[] bytes) return of(new String(bytes, StandardCharsets.UTF_8));
        if (value instanceof List<?> list) {
            List<Cell> items = list.stream().map(Cell::of).toList();
            return new Cell(
                    items.stream().map(Cell::text).collect(Collectors.joining(";")),
                    items.stream().allMatch(Cell::typed));
        }
        return of(value.toString());
    }

    /** The shortest digits that read back to the number, so that a 32-bit 0.2 is the 0.2 that its author meant. */
    private static String text(Number number) {
        if (!Double.isFinite(number.doubleValue())) return number.toString();
        BigDecimal decimal = new BigDecimal(number.toString()).stripTrailingZeros();
        return Math.abs(decimal.scale()) > 25 ? decimal.toString() : decimal.toPlainString();
    }

    boolean isEmpty() {
        return text.isEmpty();
    }
}
