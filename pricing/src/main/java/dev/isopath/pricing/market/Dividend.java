package dev.isopath.pricing.market;

import dev.isopath.pricing.internal.Require;
import dev.isopath.pricing.terms.Time;

/** Cash paid a share. The price drops by it on the ex-date, so an observation on that date is without it. */
public record Dividend(Time exDate, double amount) {
    public Dividend {
        Require.notNegative("amount", amount);
    }
}
