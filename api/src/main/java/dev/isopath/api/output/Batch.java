package dev.isopath.api.output;

import java.time.LocalDate;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Some rows of a table, held by column. Fill it row by row with {@link #addRow}; or, for bulk numbers, write into
 * {@link #doubles} and {@link #longs} and then call {@link #setRows}. One batch can be refilled any number of times.
 */
public final class Batch {
    private final List<Column> columns;
    private final int capacity;
    private final Object[] arrays;
    private final BitSet[] nulls;
    private int rows;

    public Batch(Layout layout, int capacity) {
        this.columns = layout.columns();
        this.capacity = capacity;
        this.arrays = new Object[columns.size()];
        this.nulls = new BitSet[columns.size()];
        for (int c = 0; c < arrays.length; c++) {
            nulls[c] = new BitSet();
            arrays[c] = switch (columns.get(c).type()) {
                case TEXT -> new String[capacity];
                case LONG -> new long[capacity];
                case DOUBLE -> new double[capacity];
                case DATE -> new LocalDate[capacity];
                case DOUBLE_LIST -> new double[capacity][];
            };
        }
    }

    public List<Column> columns() {
        return columns;
    }

    public int rows() {
        return rows;
    }

    public boolean isFull() {
        return rows == capacity;
    }

    /** Adds one cell a column, each of the Java type that {@link Column.Type} names, or null. */
    public void addRow(@Nullable Object... cells) {
        if (cells.length != arrays.length) {
            throw new IllegalArgumentException(cells.length + " cells for " + arrays.length + " columns");
        }
        for (int c = 0; c < cells.length; c++) {
            Object cell = cells[c];
            nulls[c].set(rows, cell == null);
            if (arrays[c] instanceof Object[] objects) objects[rows] = cell;
            else if (arrays[c] instanceof long[] longs) longs[rows] = cell == null ? 0 : (Long) cell;
            else doubles(c)[rows] = cell == null ? 0 : (Double) cell;
        }
        rows++;
    }

    /** Declares that the first rows of every column's array are filled, with no null. 0 empties the batch. */
    public void setRows(int rows) {
        this.rows = Objects.checkIndex(rows, capacity + 1);
        for (BitSet column : nulls) column.clear();
    }

    public boolean isNull(int column, int row) {
        return nulls[column].get(row);
    }

    public boolean hasNulls(int column) {
        return !nulls[column].isEmpty();
    }

    /** The array behind a column of doubles. Like the four below, it is not a copy. */
    public double[] doubles(int column) {
        return (double[]) arrays[column];
    }

    public long[] longs(int column) {
        return (long[]) arrays[column];
    }

    public String[] texts(int column) {
        return (String[]) arrays[column];
    }

    public LocalDate[] dates(int column) {
        return (LocalDate[]) arrays[column];
    }

    public double[][] lists(int column) {
        return (double[][]) arrays[column];
    }

    /** The last guard of the rule that no NaN or infinity reaches a user. */
    void requireFinite() {
        for (int c = 0; c < arrays.length; c++) {
            if (arrays[c] instanceof double[] values) requireFinite(c, values, rows);
            if (arrays[c] instanceof double[][] lists) {
                for (int r = 0; r < rows; r++) {
                    if (!isNull(c, r)) requireFinite(c, lists[r], lists[r].length);
                }
            }
        }
    }

    private void requireFinite(int column, double[] values, int count) {
        for (int i = 0; i < count; i++) {
            if (!Double.isFinite(values[i])) {
                throw new ArithmeticException("a number in the column "
                        + columns.get(column).name() + " is out of range: check the inputs for an extreme value");
            }
        }
    }
}
