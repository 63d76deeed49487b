package dev.isopath.pricing.product;

import dev.isopath.pricing.payoff.Paths;

/** The right to buy or to sell. */
public enum OptionType {
    CALL,
    PUT;

    /** 1 for a call and -1 for a put: either pays max(sign (price - strike), 0). */
    public double sign() {
        return this == CALL ? 1 : -1;
    }

    /** What exercise pays on each path, as a new row. */
    double[] exercise(Paths paths, double[] prices, double[] strikes) {
        double sign = sign();
        double[] payoff = paths.row(0);
        for (int p = 0; p < payoff.length; p++) payoff[p] = Math.max(sign * (prices[p] - strikes[p]), 0);
        return payoff;
    }
}
