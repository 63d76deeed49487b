package dev.isopath.api.internal.table;

import dev.isopath.pricing.terms.Time;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A length of time as traders write it: 10D, 2BD, 1W, 6M, 1Y6M, 1.5Y, 1.5 Month, P3M, or ON for overnight. */
public record Tenor(double months, int days, int businessDays) {
    private static final Pattern SPELLING = Pattern.compile(
            "p?(?=\\d)(?:(\\d{1,3}(?:[.,]\\d{1,2})?)[- ]?y(?:(?:ea)?rs?)? ?)?"
                    + "(?:(\\d{1,4}(?:[.,]\\d{1,2})?)[- ]?m(?:os?|(?:on)?ths?)? ?)?"
                    + "(?:(\\d{1,4})[- ]?w(?:(?:ee)?ks?)? ?)?(?:(\\d{1,5})[- ]?d(?:ays?)?)?|(\\d{1,5}) ?bd",
            Pattern.CASE_INSENSITIVE);

    /** Business days a year, where there is no calendar to count them on. */
    public static final int BUSINESS_DAYS_A_YEAR = 252;

    public static Optional<Tenor> parse(String text) {
        if (text.isEmpty() || !Character.isLetter(text.charAt(text.length() - 1))) return Optional.empty();
        if (Words.key(text).equals("on")) return Optional.of(new Tenor(0, 0, 1));
        Matcher tenor = SPELLING.matcher(Words.plain(text));
        if (!tenor.matches()) return Optional.empty();
        double months = 12 * count(tenor, 1) + count(tenor, 2);
        int days = (int) (7 * count(tenor, 3) + count(tenor, 4));
        return Optional.of(new Tenor(months, days, (int) count(tenor, 5)));
    }

    private static double count(Matcher tenor, int group) {
        String digits = tenor.group(group);
        return digits == null ? 0 : Double.parseDouble(digits.replace(',', '.'));
    }

    /** A date where there is a valuation date, and otherwise years. */
    public Time fromToday(Optional<LocalDate> today) {
        return today.isPresent() ? Time.of(after(today.get(), 1)) : Time.years(years());
    }

    public double years() {
        return months / 12.0 + days / Time.DAYS_A_YEAR + businessDays / (double) BUSINESS_DAYS_A_YEAR;
    }

    /** The date this many tenors on, or back if negative. Half a month is 15 days, and business days are Monday to Friday. */
    public LocalDate after(LocalDate start, long times) {
        long whole = (long) (months * times);
        long rest = Math.round((months * times - whole) * Time.DAYS_A_YEAR / 12);
        LocalDate date = start.plusMonths(whole).plusDays(rest + days * times);
        for (long left = Math.abs(businessDays * times); left > 0; ) {
            date = date.plusDays(Long.signum(times));
            if (isWeekday(date)) left--;
        }
        return date;
    }

    public static boolean isWeekday(LocalDate date) {
        return date.getDayOfWeek() != DayOfWeek.SATURDAY && date.getDayOfWeek() != DayOfWeek.SUNDAY;
    }
}
