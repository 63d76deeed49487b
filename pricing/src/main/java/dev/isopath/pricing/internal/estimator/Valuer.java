package dev.isopath.pricing.internal.estimator;

import dev.isopath.pricing.internal.contract.LiveTrade;
import dev.isopath.pricing.internal.market.TimeGrid;
import java.util.function.Function;

/**
 * One way of valuing one trade. Its choices are made once, so that shifted markets are valued in the same way.
 *
 * @param name reported with the result
 * @param grid the times that it works on
 * @param plan takes the trade on any market that leaves its graph's shape as it is
 */
public record Valuer(String name, Smoothness smoothness, TimeGrid grid, Function<LiveTrade, Plan> plan) {
    public static final String CLOSED_FORM = "closed-form";
}
