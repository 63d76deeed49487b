package dev.isopath.pricing.risk;

import dev.isopath.pricing.Estimate;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * One position, or a total, under one shock.
 *
 * @param position its place in the book, from 0; empty for a total
 * @param id the position's, or {@link RiskRow#TOTAL}
 * @param figures empty where nothing could be valued
 */
public record StressRow(
        String shock,
        OptionalInt position,
        String id,
        RiskStatus status,
        String message,
        String currency,
        Optional<Figures> figures) {
    /**
     * Amounts for the whole position.
     *
     * @param value under the shock
     * @param change that value less today's, on the same random numbers
     */
    public record Figures(double value, Estimate change) {}
}
