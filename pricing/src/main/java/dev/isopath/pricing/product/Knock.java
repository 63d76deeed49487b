package dev.isopath.pricing.product;

/** What hitting a barrier does to a payoff. */
public enum Knock {
    /** It is paid only if the barrier is hit. */
    IN,
    /** It is paid only if the barrier is never hit. */
    OUT
}
