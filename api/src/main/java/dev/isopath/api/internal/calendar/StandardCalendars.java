package dev.isopath.api.internal.calendar;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.opengamma.strata.basics.ReferenceData;
import com.opengamma.strata.basics.date.HolidayCalendarId;
import dev.isopath.api.internal.table.Tenor;
import dev.isopath.api.internal.table.Words;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.LocalDate;
import java.time.Year;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The calendars that need no table of the user's: exchanges by their market identifier code (MIC), from the dates that
 * {@code api/tools/exchange_holidays.py} writes, and banking centres by OpenGamma Strata's codes.
 */
public final class StandardCalendars {
    private static final String WEEKDAYS = "WEEKDAYS";

    /** Usual names, and exchanges that keep another's days. */
    private static final Map<String, String> CODES = Stream.of(
                    "EUTA TARGET TARGET2",
                    "GBLO LONDON",
                    "USNY NEWYORK",
                    "JPTO TOKYO",
                    "CHZU ZURICH",
                    "XNYS NYSE NASDAQ XNAS XNGS XASE ARCX BATS XCBO",
                    "XTSE TSX XTSX",
                    "XLON LSE",
                    "XETR XETRA",
                    "XSWX SIX XVTX",
                    "XMIL MTAA",
                    "XWBO WBAH",
                    "XTKS XJPX JPX",
                    "XHKG HKEX",
                    "XSHG XSHE",
                    "XKRX XKOS",
                    "XBOM XNSE",
                    "XASX ASX",
                    "BVMF B3")
            .flatMap(line ->
                    Stream.of(line.split(" ", -1)).skip(1).map(alias -> Map.entry(alias, line.substring(0, 4))))
            .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));

    private StandardCalendars() {}

    /** The one spelling of a calendar's name, be it one of these or not. */
    public static String code(String name) {
        String key = Words.key(name).toUpperCase(Locale.ROOT);
        return CODES.getOrDefault(key, key);
    }

    public static Optional<HolidayCalendar> find(String code) {
        if (code.equals(WEEKDAYS)) {
            return Optional.of(
                    new HolidayCalendar(code, Year.MIN_VALUE, Year.MAX_VALUE, date -> !Tenor.isWeekday(date)));
        }
        return code.matches("[A-Z]{4}") ? exchange(code).or(() -> Banks.find(code)) : Optional.empty();
    }

    private static Optional<HolidayCalendar> exchange(String mic) {
        try (InputStream table = Objects.requireNonNull(StandardCalendars.class.getResourceAsStream("exchanges.txt"))) {
            Set<LocalDate> holidays = new String(table.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> line.startsWith(mic))
                    .flatMap(StandardCalendars::dates)
                    .collect(Collectors.toSet());
            return holidays.isEmpty() ? Optional.empty() : Optional.of(HolidayCalendar.of(mic, holidays));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** A line such as {@code XPAR 2026 0101 0403}. */
    private static Stream<LocalDate> dates(String line) {
        String[] fields = line.split(" ", -1);
        int year = Integer.parseInt(fields[1]);
        return Arrays.stream(fields, 2, fields.length)
                .map(Integer::parseInt)
                .map(day -> LocalDate.of(year, day / 100, day % 100));
    }

    /** Strata is slow to load, so it is touched only here. */
    private static final class Banks {
        private static final int FIRST_YEAR = 1950;
        private static final int LAST_YEAR = 2099;

        static Optional<HolidayCalendar> find(String code) {
            return ReferenceData.standard()
                    .findValue(HolidayCalendarId.of(code))
                    .map(strata -> {
                        // Outside its years a calendar of Strata's knows only the weekends, and does not say so.
                        IntPredicate covered =
                                year -> strata.holidays(LocalDate.of(year, 1, 1), LocalDate.of(year + 1, 1, 1))
                                        .anyMatch(Tenor::isWeekday);
                        int[] years = IntStream.rangeClosed(FIRST_YEAR, LAST_YEAR)
                                .filter(covered)
                                .toArray();
                        return new HolidayCalendar(code, years[0], years[years.length - 1], strata::isHoliday);
                    });
        }
    }
}
