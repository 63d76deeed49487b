package dev.isopath.api.internal.table;

import dev.isopath.api.DateOrder;
import dev.isopath.pricing.terms.Remedy;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Month;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the dates of one file. The order of 3/6/2025 comes from the file's other dates, or from the user. */
public final class Dates {
    private static final int SHORTEST = 6;
    private static final int LONGEST = 48;

    /** Two-digit years run from 1970 to 2069. */
    private static final int CENTURY_PIVOT = 70;

    private final Optional<DateOrder> given;
    private @Nullable String dayFirstSeen;
    private @Nullable String monthFirstSeen;

    /** Dotted dates put the day first wherever they are the custom, so only proof to the contrary opens the question. */
    private boolean dottedMonthFirstSeen;

    public Dates(Optional<DateOrder> given) {
        this.given = given;
    }

    /** Learns the order from a date that can be read only one way. */
    void observe(String text) {
        if (!mayBeDate(text) || text.charAt(4) == '-') return;
        Matcher date = Spellings.YEAR_LAST.matcher(Words.plain(text));
        if (!date.matches()) return;
        int first = Integer.parseInt(date.group("first"));
        int second = Integer.parseInt(date.group("second"));
        boolean dotted = date.group("mark").equals(".");
        if (Math.min(first, second) > 12 || Math.max(first, second) > 31) return;
        if (first > 12 && !dotted && dayFirstSeen == null) dayFirstSeen = text;
        if (second > 12 && monthFirstSeen == null) monthFirstSeen = text;
        dottedMonthFirstSeen |= second > 12 && dotted;
    }

    /** All that {@link #observe} has learned. */
    List<Boolean> findings() {
        return List.of(dayFirstSeen != null, monthFirstSeen != null, dottedMonthFirstSeen);
    }

    /** Whether a cell is spelled as a date, be it a real one or not. */
    public static boolean isDate(String text) {
        return match(text) != null;
    }

    public LocalDate parse(String text) {
        Matcher date = match(text);
        if (date == null) {
            throw BadCell.of(
                    text,
                    text.matches("\\d{5}([.,]0*)?")
                            ? "looks like a spreadsheet's day number: format the cell as a date, such as 2025-03-04"
                            : "is not a date: write one such as 2025-03-04");
        }
        String timeOfDay = date.group("time");
        if (timeOfDay != null && !Spellings.MIDNIGHT.matcher(timeOfDay).matches()) {
            throw BadCell.of(text, "has a time of day, which may mean another day elsewhere: give the date alone");
        }
        int year = Integer.parseInt(date.group("year"));
        if (date.group("year").length() == 2) year += year < CENTURY_PIVOT ? 2000 : 1900;
        try {
            if (!date.pattern().equals(Spellings.YEAR_LAST)) {
                return LocalDate.of(year, month(date.group("month")), Integer.parseInt(date.group("day")));
            }
            int first = Integer.parseInt(date.group("first"));
            int second = Integer.parseInt(date.group("second"));
            boolean dayFirst = (date.group("mark").equals(".") && !dottedMonthFirstSeen)
                    || order(text, first, second) == DateOrder.DMY;
            return dayFirst ? LocalDate.of(year, second, first) : LocalDate.of(year, first, second);
        } catch (DateTimeException impossible) {
            throw BadCell.of(text, "is no day of the calendar: check it, and write it as 2025-03-04");
        }
    }

    private DateOrder order(String text, int first, int second) {
        if (first == second || Math.min(first, second) > 12) return DateOrder.DMY;
        if (first > 12 || second > 12) {
            DateOrder only = first > 12 ? DateOrder.DMY : DateOrder.MDY;
            if (given.orElse(only) != only) throw againstOption(text);
            return only;
        }
        if (dayFirstSeen != null && monthFirstSeen != null) {
            String both = Words.quote(dayFirstSeen) + " and " + Words.quote(monthFirstSeen);
            return given.orElseThrow(() -> ambiguous(text, "the file has both " + both));
        }
        String proof = dayFirstSeen != null ? dayFirstSeen : monthFirstSeen;
        if (proof == null) return given.orElseThrow(() -> ambiguous(text, "no other date in the file settles it"));
        DateOrder shown = dayFirstSeen != null ? DateOrder.DMY : DateOrder.MDY;
        if (given.orElse(shown) != shown) throw againstOption(proof);
        return shown;
    }

    private static BadCell ambiguous(String text, String why) {
        return BadCell.of(
                text,
                "is ambiguous: the day or the month may come first, and " + why + ". " + Remedy.GIVE_DATE_ORDER.text()
                        + ", or write it as 2025-03-04");
    }

    private static BadCell againstOption(String text) {
        return BadCell.of(
                text,
                "contradicts " + Remedy.DATE_ORDER_OPTION.text()
                        + ": correct the option, or write dates as 2025-03-04");
    }

    private static int month(String text) {
        if (Character.isDigit(text.charAt(0))) return Integer.parseInt(text);
        for (Month month : Month.values()) {
            if (month.name().startsWith(text.toUpperCase(Locale.ROOT))) return month.getValue();
        }
        throw BadCell.of(text, "is no month in English: write the date as 2025-03-04");
    }

    private static @Nullable Matcher match(String text) {
        if (!mayBeDate(text)) return null;
        String plain = Words.plain(text);
        for (Pattern spelling : Spellings.ALL) {
            Matcher date = spelling.matcher(plain);
            if (date.matches()) return date;
        }
        return null;
    }

    /** A quick test that spares most numbers and words the patterns. */
    private static boolean mayBeDate(String text) {
        if (text.length() < SHORTEST || text.length() > LONGEST) return false;
        int runs = 0;
        for (int i = 0; i < text.length(); i++) {
            if (Character.isDigit(text.charAt(i)) && (i == 0 || !Character.isDigit(text.charAt(i - 1)))) runs++;
        }
        boolean decimal = runs == 2 && text.chars().noneMatch(Character::isLetter);
        return runs > 0 && !decimal;
    }

    /** Compiled on first use: a book in years needs none of them. */
    private static final class Spellings {
        static final String WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}[.,]? )?";
        static final String NAME = "(?<month>[a-z]{3,9})\\.?";
        static final String DAY = "(?<day>\\d{1,2})(?:st|nd|rd|th)?";

        static final Pattern YEAR_LAST = spelling(
                "(?<first>\\d{1,2})(?<mark>[-/.]) ?(?<second>\\d{1,2})\\k<mark> ?(?<year>\\d{4}|(?<!-)\\d{2})");
        static final List<Pattern> ALL = List.of(
                spelling("(?<year>\\d{4})[-/.](?<month>\\d{1,2}|[a-z]{3,9})[-/.](?<day>\\d{1,2})"),
                spelling("(?<year>(?:19|2[01])\\d{2})(?<month>\\d{2})(?<day>\\d{2})(?:\\.0)?"),
                YEAR_LAST,
                spelling(DAY + "[-/. ]{0,2}" + NAME + "[-/, ]{0,2}(?<year>\\d{4}|\\d{2})"),
                spelling(NAME + "[-/ ]" + DAY + "[-/, ]{1,2}(?<year>\\d{4})"));
        static final Pattern MIDNIGHT = Pattern.compile(
                "(?:0?0:00(?::00(?:[.,]0+)?)?(?: ?am)?|12:00(?::00)? ?am) ?(?:z|utc|gmt|[-+]\\d{2}(?::?\\d{2})?)?",
                Pattern.CASE_INSENSITIVE);

        private static Pattern spelling(String date) {
            return Pattern.compile(WEEKDAY + date + "(?:(?:T|,? +)(?<time>\\d{1,2}:.*))?", Pattern.CASE_INSENSITIVE);
        }
    }
}
