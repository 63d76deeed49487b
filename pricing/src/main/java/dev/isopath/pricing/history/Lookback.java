package dev.isopath.pricing.history;

import dev.isopath.pricing.internal.Require;
import java.time.LocalDate;
import java.time.Period;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Which part of a history counts, and how much.
 *
 * @param date the last day that counts; otherwise the history's own last
 * @param returns a window of so many returns, counted over the days on which anything has a price
 * @param period a window of calendar time, in place of a count
 * @param decay the weight of each return against the one after it: 1 for equal weights, 0.94 in RiskMetrics
 */
public record Lookback(Optional<LocalDate> date, OptionalInt returns, Optional<Period> period, double decay) {
    /** The whole history, with equal weights. */
    public static final Lookback ALL = new Lookback(Optional.empty(), OptionalInt.empty(), Optional.empty(), 1);

    public Lookback {
        Require.that(returns.isEmpty() || period.isEmpty(), "window", "a window is a count or a period, not both");
        Require.that(returns.orElse(2) >= 2, "window", "a window needs at least 2 returns");
        period.ifPresent(span -> Require.that(
                !span.isNegative() && !span.isZero() && span.toTotalMonths() <= 12 * 1000,
                "window",
                "a window must be longer than 0 and at most 1000 years"));
        Require.that(decay >= 0.5 && decay <= 1, "decay", "decay must be between 0.5 and 1, such as 0.94");
    }

    public Lookback endingOn(LocalDate date) {
        return new Lookback(Optional.of(date), returns, period, decay);
    }

    public Lookback withWindow(int returns) {
        return new Lookback(date, OptionalInt.of(returns), Optional.empty(), decay);
    }

    public Lookback withWindow(Period period) {
        return new Lookback(date, OptionalInt.empty(), Optional.of(period), decay);
    }

    public Lookback withDecay(double decay) {
        return new Lookback(date, returns, period, decay);
    }

    /** The decay that halves a weight over so many returns. */
    public Lookback withHalfLife(double returns) {
        Require.that(returns >= 1, "half-life", "a half-life must be at least 1 return");
        return withDecay(StrictMath.pow(0.5, 1 / returns));
    }
}
