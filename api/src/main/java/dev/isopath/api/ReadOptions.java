package dev.isopath.api;

import dev.isopath.pricing.market.ModelChoice;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a table cannot say of itself.
 *
 * @param date the valuation date, needed once any input holds a date
 * @param dateOrder needed only where a file leaves the order of day and month open
 * @param model of every asset, and of every trade whose row names none
 * @param ignored the columns, and a market's files or sheets, that are the user's own and would otherwise be refused
 *     as not applied. A column that is applied stays so
 */
public record ReadOptions(
        Optional<LocalDate> date, Optional<DateOrder> dateOrder, ModelChoice model, List<String> ignored) {
    /** No valuation date: every time is in years or a tenor. */
    public static final ReadOptions DEFAULT =
            new ReadOptions(Optional.empty(), Optional.empty(), ModelChoice.AUTO, List.of());

    public ReadOptions {
        ignored = List.copyOf(ignored);
    }

    public static ReadOptions on(LocalDate date) {
        return DEFAULT.withDate(date);
    }

    public ReadOptions withDate(LocalDate date) {
        return new ReadOptions(Optional.of(date), dateOrder, model, ignored);
    }

    public ReadOptions withDateOrder(DateOrder dateOrder) {
        return new ReadOptions(date, Optional.of(dateOrder), model, ignored);
    }

    public ReadOptions withModel(ModelChoice model) {
        return new ReadOptions(date, dateOrder, model, ignored);
    }

    /** Adds to the names that are {@linkplain #ignored ignored}. They match as headings do, whatever their case. */
    public ReadOptions withIgnored(String... names) {
        return new ReadOptions(
                date,
                dateOrder,
                model,
                Stream.concat(ignored.stream(), Stream.of(names)).toList());
    }
}
