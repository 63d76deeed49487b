package dev.isopath.pricing.internal;

import dev.isopath.pricing.internal.text.NumberText;
import dev.isopath.pricing.terms.InvalidTermException;
import dev.isopath.pricing.terms.Limits;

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
            throw refusal(term, value, "between " + NumberText.of(lowest) + " and " + NumberText.of(highest));
        }
    }

    /** A rate, a yield or a drift, or a shift of one. */
    public static void rate(String term, double value) {
        between(term, value, -Limits.RATE, Limits.RATE);
    }

    private static InvalidTermException refusal(String term, double value, String rule) {
        return new InvalidTermException(term, NumberText.broken(term, value, rule));
    }
}
