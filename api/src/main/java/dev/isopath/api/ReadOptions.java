package dev.isopath.api;

import dev.isopath.pricing.market.ModelChoice;
import java.time.LocalDate;
import java.util.Optional;

/**
 * What a table cannot say of itself.
 *
 * @param date the valuation date, needed once any input holds a date
 * @param dateOrder needed only where a file leaves the order of day and month open
 * @param model of every asset, and of every trade whose row names none
 */
public record ReadOptions(Optional<LocalDate> date, Optional<DateOrder> dateOrder, ModelChoice model) {
    /** No valuation date: every time is in years or a tenor. */
    public static final ReadOptions DEFAULT = new ReadOptions(Optional.empty(), Optional.empty(), ModelChoice.AUTO);

    public static ReadOptions on(LocalDate date) {
        return DEFAULT.withDate(date);
    }

    public ReadOptions withDate(LocalDate date) {
        return new ReadOptions(Optional.of(date), dateOrder, model);
    }

    public ReadOptions withDateOrder(DateOrder dateOrder) {
        return new ReadOptions(date, Optional.of(dateOrder), model);
    }

    public ReadOptions withModel(ModelChoice model) {
        return new ReadOptions(date, dateOrder, model);
    }
}
