package dev.isopath.pricing.internal.graph;

import java.util.List;

/**
 * One statistic of one of a timeline's observations, over the whole life of the trade.
 *
 * @param observation its position in the timeline
 * @param date of a price, counted from 0
 * @param weights of an average; none means equal ones
 * @param lower with upper, the levels of a barrier
 */
public record Request(
        Statistic statistic, int observation, int date, List<Double> weights, double lower, double upper) {
    public static Request onDate(Statistic statistic, int observation, int date) {
        return new Request(statistic, observation, date, List.of(), 0, 0);
    }

    public static Request average(Statistic statistic, int observation, List<Double> weights) {
        return new Request(statistic, observation, 0, List.copyOf(weights), 0, 0);
    }

    /** The highest price if side is 1, and the lowest if it is -1. */
    public static Request extreme(int observation, double side) {
        return onDate(side > 0 ? Statistic.HIGHEST : Statistic.LOWEST, observation, 0);
    }

    public static Request survival(int observation, double lower, double upper) {
        return new Request(Statistic.SURVIVAL, observation, 0, List.of(), lower, upper);
    }
}
