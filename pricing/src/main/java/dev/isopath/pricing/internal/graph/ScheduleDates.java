package dev.isopath.pricing.internal.graph;

import dev.isopath.pricing.terms.InvalidTermException;
import dev.isopath.pricing.terms.Schedule;
import dev.isopath.pricing.terms.Time;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/** Turns a schedule into years from today. */
public final class ScheduleDates {
    /** A time within this many years of today is today. */
    private static final double ROUND_OFF = 2e-11;

    private ScheduleDates() {}

    /** How many dates a dated schedule has. */
    public static int count(Schedule schedule) {
        if (schedule instanceof Schedule.Listed listed) return listed.times().size();
        if (schedule instanceof Schedule.Even even) return even.count();
        throw continuous();
    }

    /** When one date of a dated schedule falls. */
    public static Time time(Schedule schedule, int date, Optional<LocalDate> today) {
        if (schedule instanceof Schedule.Listed listed) return listed.times().get(date);
        if (!(schedule instanceof Schedule.Even even)) throw continuous();
        Objects.checkIndex(date, even.count());
        return date == even.count() - 1 ? even.end() : Time.years(years(even, date, today));
    }

    private static InvalidTermException continuous() {
        return new InvalidTermException("", "a continuous schedule has no dates to index: use its summaries");
    }

    /** Every date of a dated schedule, or the start and the end of a continuous one. They must rise. */
    public static double[] years(Schedule schedule, Optional<LocalDate> today) {
        if (schedule instanceof Schedule.Continuous window) {
            return rising(List.of(window.start(), window.end()), today);
        }
        if (schedule instanceof Schedule.Listed listed) return rising(listed.times(), today);
        Schedule.Even even = (Schedule.Even) schedule;
        Time start = even.start().orElse(Time.TODAY);
        if (even.count() > 1) {
            rising(List.of(start, even.end()), today);
        } else if (even.start().isPresent()
                && start.yearsFrom(today) != even.end().yearsFrom(today)) {
            throw new InvalidTermException(
                    "", "one date cannot be both the start, " + start + ", and the end, " + even.end());
        }
        return IntStream.range(0, even.count())
                .mapToDouble(date -> years(even, date, today))
                .toArray();
    }

    private static double years(Schedule.Even even, int date, Optional<LocalDate> today) {
        double end = even.end().yearsFrom(today);
        if (date == even.count() - 1) return snapped(end);
        if (even.start().isEmpty()) return snapped(end * (date + 1) / even.count());
        double start = even.start().get().yearsFrom(today);
        return snapped(start + (end - start) * date / (even.count() - 1));
    }

    private static double[] rising(List<Time> times, Optional<LocalDate> today) {
        double[] years = times.stream()
                .mapToDouble(time -> snapped(time.yearsFrom(today)))
                .toArray();
        for (int i = 1; i < years.length; i++) {
            if (years[i] <= years[i - 1]) {
                throw new InvalidTermException(
                        "", "a schedule must run forwards, but " + times.get(i) + " is not after " + times.get(i - 1));
            }
        }
        return years;
    }

    private static double snapped(double years) {
        return Math.abs(years) <= ROUND_OFF ? 0 : years;
    }
}
