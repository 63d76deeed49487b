package dev.isopath.api.internal.book;

import com.opengamma.strata.basics.ReferenceData;
import com.opengamma.strata.basics.date.HolidayCalendar;
import com.opengamma.strata.basics.date.HolidayCalendarId;
import dev.isopath.api.internal.table.BadCell;
import dev.isopath.api.internal.table.Tenor;
import dev.isopath.api.internal.table.Words;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The days on which prices are fixed: Monday to Friday, or those of holiday calendars. */
sealed interface BusinessDays {

    /** A calendar by name. Names joined by + make one that has the holidays of each. */
    static BusinessDays named(String names) {
        return Words.key(names).equals("weekdays") ? new Weekdays() : Holidays.named(names);
    }

    boolean contains(LocalDate date);

    /** Modified following: the next business day, or the one before if the next is in another month. */
    default LocalDate adjust(LocalDate date) {
        LocalDate next = date;
        while (!contains(next)) next = next.plusDays(1);
        if (next.getMonth() == date.getMonth()) return next;
        LocalDate previous = date;
        while (!contains(previous)) previous = previous.minusDays(1);
        return previous;
    }

    /** No holidays. */
    record Weekdays() implements BusinessDays {
        @Override
        public boolean contains(LocalDate date) {
            return Tenor.isWeekday(date);
        }
    }

    /** Strata's calendars, which are slow to load and are touched nowhere else. */
    record Holidays(List<HolidayCalendar> calendars) implements BusinessDays {
        private static final Map<String, String> USUAL_NAMES = Map.of(
                "TARGET", "EUTA", "TARGET2", "EUTA", "LONDON", "GBLO", "NEWYORK", "USNY", "TOKYO", "JPTO", "ZURICH",
                "CHZU");

        /** Outside these years Strata knows only the weekends, and does not say so. */
        private static final int FIRST_YEAR = 1950;

        private static final int LAST_YEAR = 2099;
        private static final int FIRST_TARGET_YEAR = 1997;

        static BusinessDays named(String names) {
            List<HolidayCalendar> calendars = new ArrayList<>();
            for (String name : names.split("[+;|,]", -1)) {
                String key = Words.key(name).toUpperCase(Locale.ROOT);
                String code = USUAL_NAMES.getOrDefault(key, key);
                Optional<HolidayCalendar> calendar = code.matches("[A-Z]{4}")
                        ? ReferenceData.standard().findValue(HolidayCalendarId.of(code))
                        : Optional.empty();
                calendars.add(calendar.orElseThrow(() -> BadCell.of(
                        name,
                        "is no known calendar: write one such as TARGET, NYSE, USNY or GBLO, or list the dates")));
            }
            return new Holidays(calendars);
        }

        @Override
        public boolean contains(LocalDate date) {
            for (HolidayCalendar calendar : calendars) {
                int first = calendar.getName().equals("EUTA") ? FIRST_TARGET_YEAR : FIRST_YEAR;
                if (date.getYear() < first || date.getYear() > LAST_YEAR) {
                    throw new BadCell(calendar.getName() + " has holidays from " + first + " to " + LAST_YEAR
                            + ", and none for " + date + ": list the dates, or clear the calendar");
                }
                if (calendar.isHoliday(date)) return false;
            }
            return true;
        }
    }
}
