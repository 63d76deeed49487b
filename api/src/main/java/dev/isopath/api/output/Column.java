package dev.isopath.api.output;

/**
 * One column of a table. Any cell may be null.
 *
 * @param unit what the numbers measure, for the formats that carry metadata; empty where there is none
 */
public record Column(String name, Type type, String unit) {
    /** What a column holds, and so the Java type of its cells. */
    public enum Type {
        /** A {@code String}. */
        TEXT,
        /** A {@code Long}. */
        LONG,
        /** A finite {@code Double}. */
        DOUBLE,
        /** A {@code LocalDate}. */
        DATE,
        /** A finite {@code double[]}. CSV and JSON write a list of one as that number. */
        DOUBLE_LIST
    }

    public static Column text(String name) {
        return new Column(name, Type.TEXT, "");
    }

    public static Column count(String name) {
        return new Column(name, Type.LONG, "");
    }

    public static Column number(String name, String unit) {
        return new Column(name, Type.DOUBLE, unit);
    }

    public static Column date(String name) {
        return new Column(name, Type.DATE, "");
    }
}
