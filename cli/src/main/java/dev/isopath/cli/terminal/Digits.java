package dev.isopath.cli.terminal;

import dev.isopath.api.output.Text;
import dev.isopath.pricing.terms.Time;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Rounds numbers for reading: an error to two significant digits, and its value to the same decimal place. */
public final class Digits {
    private static final int MOST_DIGITS = 8;
    private static final int MOST_LEADING_ZEROS = 5;
    private static final int MOST_WHOLE_DIGITS = 15;
    private static final String OUT_OF_RANGE = "out of range";

    private Digits() {}

    /** A date, or the years from today where there is no valuation date. */
    public static String horizon(Time horizon) {
        if (!(horizon instanceof Time.Years ahead)) return horizon.toString();
        String years = new BigDecimal(ahead.years(), new MathContext(4))
                .stripTrailingZeros()
                .toPlainString();
        return years + (years.equals("1") ? " year" : " years") + " from today";
    }

    /** The digits of a value that its standard error warrants, up to eight or to the cent, whichever is more. */
    public static String value(double value, double error) {
        if (!Double.isFinite(value) || !Double.isFinite(error)) return OUT_OF_RANGE;
        BigDecimal number = decimal(value);
        int most = Math.max(2, decimalsFor(number, MOST_DIGITS));
        if (error == 0)
            return spell(number.setScale(most, RoundingMode.HALF_EVEN).stripTrailingZeros());
        int warranted = Math.max(0, decimalsFor(decimal(error).round(new MathContext(2)), 2));
        return spell(number.setScale(Math.min(most, warranted), RoundingMode.HALF_EVEN));
    }

    public static String error(double error) {
        return significant(error, 2);
    }

    /** A number to so many significant digits, and to more if its whole part has them. */
    public static String significant(double value, int digits) {
        if (!Double.isFinite(value)) return OUT_OF_RANGE;
        if (value == 0) return "0";
        int decimals = decimalsFor(decimal(value).round(new MathContext(digits)), digits);
        return spell(decimal(value).setScale(Math.max(0, decimals), RoundingMode.HALF_UP));
    }

    /** Every digit of a number that the user gave, such as a quantity. */
    public static String given(double value) {
        return spell(decimal(value).stripTrailingZeros());
    }

    private static BigDecimal decimal(double value) {
        return new BigDecimal(Text.of(value));
    }

    private static int decimalsFor(BigDecimal number, int significantDigits) {
        return significantDigits - (number.precision() - number.scale());
    }

    private static String spell(BigDecimal number) {
        int wholeDigits = number.precision() - number.scale();
        if (number.signum() == 0) return number.scale() > MOST_DIGITS ? "0" : number.toPlainString();
        boolean tiny = wholeDigits < -MOST_LEADING_ZEROS;
        if (!tiny && wholeDigits <= MOST_WHOLE_DIGITS) return number.toPlainString();
        BigDecimal shown =
                tiny ? number : number.round(new MathContext(MOST_DIGITS)).stripTrailingZeros();
        int exponent = shown.precision() - shown.scale() - 1;
        return shown.scaleByPowerOfTen(-exponent).toPlainString() + "e" + exponent;
    }
}
