package dev.isopath.cli.report;

import dev.isopath.api.output.Text;
import dev.isopath.cli.terminal.Digits;
import dev.isopath.pricing.Estimate;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How the reports on a book spell their numbers and names. */
final class ReportText {
    private static final Pattern WHOLE_PART = Pattern.compile("\\d+");

    private ReportText() {}

    /** The digits that the error warrants, with thousands marked. */
    static String amount(double value, double error) {
        return grouped(Digits.value(value, error));
    }

    static String amount(Estimate estimate) {
        return amount(estimate.value(), estimate.standardError());
    }

    static String error(double error) {
        return grouped(Digits.error(error));
    }

    /** An amount whose error is not at hand. */
    static String rounded(double value) {
        return grouped(Digits.significant(value, 4));
    }

    static String count(long count) {
        return grouped(Long.toString(count));
    }

    static String count(long count, String noun) {
        return count(count) + " " + noun + (count == 1 ? "" : "s");
    }

    static String percent(double share) {
        return new BigDecimal(Text.of(share))
                        .movePointRight(2)
                        .stripTrailingZeros()
                        .toPlainString() + "%";
    }

    static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** A title with its currency, if that has a name. */
    static String in(String title, String currency) {
        return currency.isEmpty() ? title : title + ", " + currency;
    }

    static String on(String title, Optional<LocalDate> date) {
        return title + date.map(day -> " on " + day).orElse("");
    }

    static Page.Figure figure(String label, Estimate estimate) {
        double error = estimate.standardError();
        return new Page.Figure(
                label, amount(estimate), error == 0 ? "no sampling error" : "standard error " + error(error));
    }

    static String grouped(String number) {
        Matcher whole = WHOLE_PART.matcher(number);
        return whole.replaceFirst(digits -> digits.group().replaceAll("\\B(?=(\\d{3})+$)", ","));
    }
}
