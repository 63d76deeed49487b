package dev.isopath.pricing.terms;

import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/** When a price is observed: on listed dates, at even intervals, or continuously. Start and end are included. */
public sealed interface Schedule {
    /** A count of dates at T/N, 2T/N, ..., T, where T is the end: today is not one of them. */
    static Schedule evenly(int count, Time end) {
        return new Even(count, Optional.empty(), end);
    }

    /** A count of dates from start to end. */
    static Schedule evenly(int count, Time start, Time end) {
        return new Even(count, Optional.of(start), end);
    }

    /** Dates in rising order. */
    static Schedule on(List<LocalDate> dates) {
        return new Listed(dates.stream().map(Time::of).toList());
    }

    /** Times in rising order. */
    static Schedule at(Time... times) {
        return new Listed(List.of(times));
    }

    /** Every instant from today to the end. */
    static Schedule continuous(Time end) {
        return new Continuous(Time.TODAY, end);
    }

    static Schedule continuous(Time start, Time end) {
        return new Continuous(start, end);
    }

    /** The last observation. */
    Time end();

    /** Dates that are given one by one. */
    record Listed(List<Time> times) implements Schedule {
        public Listed {
            Limits.requireDates(times.size());
            times = List.copyOf(times);
        }

        @Override
        public Time end() {
            return times.get(times.size() - 1);
        }
    }

    /** Evenly spaced dates. With no start, the first is one interval after today. */
    record Even(int count, Optional<Time> start, Time end) implements Schedule {
        public Even {
            Limits.requireDates(count);
        }
    }

    /** Every instant of a window. */
    record Continuous(Time start, Time end) implements Schedule {}
}
