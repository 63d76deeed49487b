package dev.isopath.api.internal.calendar;

import dev.isopath.api.internal.table.BadCell;
import dev.isopath.api.internal.table.Tenor;
import java.time.LocalDate;
import java.util.Collections;
import java.util.Set;
import java.util.function.Predicate;

/** The days on which one market is closed, over a run of years. Calendars are equal by identity. */
public final class HolidayCalendar {
    /** This many holidays in a year are that year's list, and fewer are only additions to one. */
    private static final int FEWEST_IN_A_YEAR = 5;

    private final String name;
    private final int firstYear;
    private final int lastYear;
    private final Predicate<LocalDate> closed;

    HolidayCalendar(String name, int firstYear, int lastYear, Predicate<LocalDate> closed) {
        this.name = name;
        this.firstYear = firstYear;
        this.lastYear = lastYear;
        this.closed = closed;
    }

    /** Closed at weekends and on some holidays. It covers the years from the first of them to the last. */
    public static HolidayCalendar of(String name, Set<LocalDate> holidays) {
        return new HolidayCalendar(
                name,
                Collections.min(holidays).getYear(),
                Collections.max(holidays).getYear(),
                date -> !Tenor.isWeekday(date) || holidays.contains(date));
    }

    /** With more holidays. A whole year's list next to the years covered extends them. */
    public HolidayCalendar with(Set<LocalDate> holidays) {
        int first = firstYear;
        int last = lastYear;
        while (hasYear(holidays, first - 1)) first--;
        while (hasYear(holidays, last + 1)) last++;
        return new HolidayCalendar(name, first, last, closed.or(holidays::contains));
    }

    private static boolean hasYear(Set<LocalDate> holidays, int year) {
        return holidays.stream().filter(date -> date.getYear() == year).count() >= FEWEST_IN_A_YEAR;
    }

    boolean isClosed(LocalDate date) {
        if (date.getYear() < firstYear || date.getYear() > lastYear) {
            throw new BadCell(name + " has holidays from " + firstYear + " to " + lastYear + ", and none for " + date
                    + ": add the missing years to the market's holidays table, or list the trade's dates");
        }
        return closed.test(date);
    }
}
