package dev.isopath.pricing.terms;

import dev.isopath.pricing.internal.text.NumberText;
import java.time.LocalDate;
import java.util.Optional;

/** A point in a contract's life: a calendar date, or a number of years from today. Dates count ACT/365F. */
public sealed interface Time {
    /** The valuation date, whichever it is. */
    Time TODAY = new Years(0);

    double DAYS_A_YEAR = 365;

    static Time years(double years) {
        return new Years(years);
    }

    static Time of(LocalDate date) {
        return new Day(date);
    }

    /** Years from the valuation date, negative in the past. A date is refused where there is no valuation date. */
    double yearsFrom(Optional<LocalDate> today);

    /** A time counted from the valuation date. */
    record Years(double years) implements Time {
        public Years {
            Limits.requireYears(years);
        }

        @Override
        public double yearsFrom(Optional<LocalDate> today) {
            return years;
        }

        @Override
        public String toString() {
            return NumberText.of(years) + " years";
        }
    }

    /** A calendar date. */
    record Day(LocalDate date) implements Time {
        @Override
        public double yearsFrom(Optional<LocalDate> today) {
            if (today.isEmpty()) {
                throw new InvalidTermException("", date + " is a date, so the market needs a valuation date");
            }
            return (date.toEpochDay() - today.get().toEpochDay()) / DAYS_A_YEAR;
        }

        @Override
        public String toString() {
            return date.toString();
        }
    }
}
