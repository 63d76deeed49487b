package dev.isopath.pricing.product;

import dev.isopath.pricing.payoff.Value;

/** The right to buy or to sell. */
public enum OptionType {
    CALL,
    PUT;

    /** 1 for a call and -1 for a put: either pays max(sign (price - strike), 0). */
    public double sign() {
        return this == CALL ? 1 : -1;
    }

    /** What exercise pays: max(price - strike, 0) for a call, and max(strike - price, 0) for a put. */
    public Value payoff(Value price, Value strike) {
        return price.minus(strike).times(sign()).max(0);
    }
}
