package dev.isopath.api.internal.calendar;

import dev.isopath.api.internal.table.BadCell;
import dev.isopath.api.internal.table.Tenor;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;

/** The days on which prices are fixed: those on which all of some calendars are open, or with none Monday to Friday. */
public record BusinessDays(List<HolidayCalendar> calendars) {
    public static final BusinessDays WEEKDAYS = new BusinessDays(List.of());

    /** The days that are business days of both. */
    public BusinessDays and(BusinessDays other) {
        return new BusinessDays(Stream.concat(calendars.stream(), other.calendars.stream())
                .distinct()
                .toList());
    }

    /** Throws a {@link BadCell} for a year that a calendar does not cover. */
    public boolean contains(LocalDate date) {
        if (calendars.isEmpty()) return Tenor.isWeekday(date);
        for (HolidayCalendar calendar : calendars) {
            if (calendar.isClosed(date)) return false;
        }
        return true;
    }

    /** Modified following: the next business day, or the one before if the next is in another month. */
    public LocalDate adjust(LocalDate date) {
        for (LocalDate next = date; next.getMonth() == date.getMonth(); next = next.plusDays(1)) {
            if (contains(next)) return next;
        }
        LocalDate previous = date;
        while (!contains(previous)) previous = previous.minusDays(1);
        return previous;
    }
}
