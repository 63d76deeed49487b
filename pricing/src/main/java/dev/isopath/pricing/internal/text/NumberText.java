package dev.isopath.pricing.internal.text;

import java.math.BigDecimal;
import java.math.MathContext;

/** Writes numbers for messages, in the same way on every JDK and in every locale. */
public final class NumberText {
    private NumberText() {}

    /** A number as a user would type it: no trailing zero, no exponent unless it is extreme. */
    public static String of(double value) {
        return of(value, 15);
    }

    /** A number rounded to some significant digits. */
    public static String of(double value, int digits) {
        if (!Double.isFinite(value)) return "not a finite number";
        BigDecimal number = new BigDecimal(value, new MathContext(digits)).stripTrailingZeros();
        return Math.abs(number.scale()) > 18 ? number.toString() : number.toPlainString();
    }

    /** Says that a term's value breaks a rule. */
    public static String broken(String term, double value, String rule) {
        return term + " is " + of(value) + ": it must be " + rule;
    }
}
