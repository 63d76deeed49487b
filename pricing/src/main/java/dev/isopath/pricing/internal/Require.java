package dev.isopath.pricing.internal;

import dev.isopath.pricing.terms.InvalidTermException;
import java.math.BigDecimal;
import java.math.MathContext;

/** The checks that terms pass on construction. Each names the term, the value and the rule. */
public final class Require {
    private Require() {}

    public static void that(boolean holds, String term, String rule) {
        if (!holds) throw new InvalidTermException(term, rule);
    }

    public static void finite(String term, double value) {
        if (!Double.isFinite(value)) throw refusal(term, value, "a finite number");
    }

    public static void positive(String term, double value) {
        if (!(value > 0 && Double.isFinite(value))) throw refusal(term, value, "above 0");
    }

    public static void notNegative(String term, double value) {
        if (!(value >= 0 && Double.isFinite(value))) throw refusal(term, value, "0 or more");
    }

    public static void between(String term, double value, double lowest, double highest) {
        if (!(value >= lowest && value <= highest)) {
            throw refusal(term, value, "between " + text(lowest) + " and " + text(highest));
        }
    }

    /** A number as a user would type it: no trailing zero, no exponent unless it is extreme. */
    public static String text(double value) {
        return text(value, 15);
    }

    /** A number rounded to some significant digits. */
    public static String text(double value, int digits) {
        if (!Double.isFinite(value)) return "not a finite number";
        BigDecimal number = new BigDecimal(value, new MathContext(digits)).stripTrailingZeros();
        return Math.abs(number.scale()) > 18 ? number.toString() : number.toPlainString();
    }

    private static InvalidTermException refusal(String term, double value, String rule) {
        return new InvalidTermException(term, term + " is " + text(value) + ": it must be " + rule);
    }
}
