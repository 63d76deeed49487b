package dev.isopath.pricing.payoff;

import dev.isopath.pricing.terms.Time;

/** Takes what a product pays on one block of paths. The engine discounts it, and drops what was paid before today. */
public interface Cashflows {
    /** Pays one amount a path, in the underlying's currency. */
    void pay(Time when, double[] amounts);

    /** Pays an amount at the moment when the series first reaches either level, as in {@link Series#survival}. */
    void payAtHit(Series monitored, double lower, double upper, double amount);
}
