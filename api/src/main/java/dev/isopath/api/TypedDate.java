package dev.isopath.api;

import dev.isopath.api.internal.table.BadCell;
import dev.isopath.api.internal.table.Dates;
import java.time.LocalDate;

/** A date that a user typed outside any table, such as the valuation date. */
public final class TypedDate {
    private TypedDate() {}

    /** Reads any spelling that a table may use, or throws an {@link InputException}. */
    public static LocalDate parse(String text, ReadOptions options) {
        try {
            return new Dates(options.dateOrder()).parse(text.strip());
        } catch (BadCell bad) {
            throw new InputException(bad.reason(), bad);
        }
    }
}
