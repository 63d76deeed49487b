package dev.isopath.pricing.internal.contract;

import java.util.List;

/**
 * What a payoff took from its past and from today's prices. The bumps of the Greeks must leave all of it as it is.
 *
 * @param notes for the result's message
 * @param fixedToday the dated observations with a fixing today whose prices it used, other than to test a barrier
 * @param decisions each comparison, maximum and minimum that the past settled, in order
 */
public record PastUsage(
        List<String> notes, List<Level> levels, List<ResolvedObservation> fixedToday, List<Decision> decisions) {
    /**
     * A level at which the value jumps or bends as today's price passes it.
     *
     * @param countsAsAbove the side that a price exactly on the level is on
     */
    public record Level(Basket basket, double level, boolean countsAsAbove) {}

    /** How a comparison came out, or which operand a maximum or a minimum took. */
    public enum Decision {
        ABOVE,
        BELOW,
        TIE
    }
}
