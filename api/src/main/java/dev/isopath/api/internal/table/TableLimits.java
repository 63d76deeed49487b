package dev.isopath.api.internal.table;

/** The largest input that is read. */
public final class TableLimits {
    public static final int ROWS = 5_000_000;
    public static final int COLUMNS = 16_384;

    /** Enough for the longest schedule, listed in one cell. */
    static final int ROW_CHARACTERS = 4_000_000;

    /** Rows, blank ones aside, among which the header is looked for. */
    static final int HEADER_ROWS = 100;

    static final long FILE_BYTES = 4L << 30;

    private TableLimits() {}
}
