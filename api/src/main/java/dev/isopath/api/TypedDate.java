package dev.isopath.api;

import dev.isopath.api.internal.table.BadCell;
import dev.isopath.api.internal.table.Dates;
import dev.isopath.api.internal.table.Tenor;
import dev.isopath.api.internal.table.Words;
import dev.isopath.pricing.terms.Limits;
import dev.isopath.pricing.terms.Time;
import java.time.LocalDate;
import java.util.Optional;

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

    /** Reads a date, a tenor from the valuation date, or a number of years. */
    public static Time parseTime(String text, ReadOptions options) {
        String typed = text.strip();
        Optional<Tenor> tenor = Tenor.parse(typed);
        if (tenor.isPresent() && tenor.get().years() <= Limits.YEARS)
            return tenor.get().fromToday(options.date());
        if (Dates.isDate(typed)) return Time.of(parse(typed, options));
        // A bare whole number is as likely to mean days as years.
        if (typed.matches("\\d{0,2}\\.\\d+")) return Time.years(Double.parseDouble(typed));
        throw new InputException(Words.quote(typed) + " is not a time within " + Limits.YEARS
                + " years: write a date (2025-03-04), a tenor (10BD, 30D, 1Y) or years with a point (0.5)");
    }
}
