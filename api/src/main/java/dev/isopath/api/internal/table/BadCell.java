package dev.isopath.api.internal.table;

/** A cell cannot be read. It carries no stack trace, since a book may have a million of them. */
public final class BadCell extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String reason;

    public BadCell(String reason) {
        super(reason, null, false, false);
        this.reason = reason;
    }

    /** A fault that starts by quoting the cell. */
    public static BadCell of(String text, String fault) {
        return new BadCell(Words.quote(text) + " " + fault);
    }

    /** What is wrong, and what to do. */
    public String reason() {
        return reason;
    }
}
