package dev.isopath.pricing.internal.estimator;

/**
 * How a path's value depends on the market, which sets the bumps for Greeks.
 *
 * @param horizon years over which the log spot must diffuse for the price to change shape
 */
public record Smoothness(Kind kind, double horizon) {
    /** From the smoothest to the roughest. */
    public enum Kind {
        /** Nothing is simulated. */
        EXACT,
        /** Every path's value has two derivatives. */
        SMOOTH,
        /** It has kinks, and the price changes shape only slowly. */
        GENTLE,
        /** It has kinks. */
        KINKED,
        /** It may jump. */
        ROUGH
    }
}
