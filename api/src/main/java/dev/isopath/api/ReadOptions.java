package dev.isopath.api;

import dev.isopath.api.internal.table.BadCell;
import dev.isopath.api.internal.table.Dates;
import java.time.LocalDate;
import java.util.Optional;

/**
 * What a table cannot say of itself.
 *
 * @param date the valuation date, needed once any input holds a date
 * @param dateOrder needed only where a file leaves the order of day and month open
 */
public record ReadOptions(Optional<LocalDate> date, Optional<DateOrder> dateOrder) {
    /** No valuation date: every time is in years or a tenor. */
    public static final ReadOptions DEFAULT = new ReadOptions(Optional.empty(), Optional.empty());

    public static ReadOptions on(LocalDate date) {
        return DEFAULT.withDate(date);
    }

    public ReadOptions withDate(LocalDate date) {
        return new ReadOptions(Optional.of(date), dateOrder);
    }

    public ReadOptions withDateOrder(DateOrder dateOrder) {
        return new ReadOptions(date, Optional.of(dateOrder));
    }

    /** Reads a date that a user typed, in any spelling that a table may use, or throws an {@link InputException}. */
    public LocalDate parseDate(String text) {
        try {
            return new Dates(dateOrder).parse(text.strip());
        } catch (BadCell bad) {
            throw new InputException(bad.reason(), bad);
        }
    }
}
