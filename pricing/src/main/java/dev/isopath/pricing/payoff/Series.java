package dev.isopath.pricing.payoff;

import java.util.List;

/**
 * An underlying through one schedule, past and future alike: a past date has its fixing on every path.
 *
 * <p>The summaries work for dated and continuous schedules, honour the timeline's {@link Past}, and return new rows
 * that the caller may overwrite. A fixing that is needed and missing fails the trade.
 */
public interface Series {
    /** The number of dates. A continuous schedule has none to index, and is refused here and in what takes one. */
    int dates();

    /** Prices on a date, counted from 0. Do not write to the row. */
    double[] prices(int date);

    /** Natural logarithms of the prices, which are cheaper than the prices. Do not write to the row. */
    double[] logPrices(int date);

    /** The equally weighted average. */
    default double[] average() {
        return average(List.of());
    }

    /** The average with one weight a fixing, past ones first; they are scaled to sum to 1. None means equal ones. */
    double[] average(List<Double> weights);

    /** What the fixings up to today add to {@link #average(List)}: the same on every path. */
    double fixedPart(List<Double> weights);

    /** The geometric average, weighted as {@link #average(List)} is. */
    double[] geometricAverage(List<Double> weights);

    double[] lowest();

    double[] highest();

    /**
     * The probability that the price never reaches either level, given the path's simulated dates: 0 or 1 for a dated
     * schedule. Pay amounts multiplied by it. Pass an infinity for a side that has no level.
     */
    double[] survival(double lower, double upper);

    /** Whether a level was reached before the simulation starts, today included: the same on every path. */
    boolean alreadyHit(double lower, double upper);

    /** Whether the schedule ends today or earlier, so that its summaries are the same on every path. */
    boolean isOver();
}
