package dev.isopath.pricing.risk;

import java.util.List;

/**
 * How one underlying's price spreads over the scenarios, for a chart.
 *
 * @param times years from today, starting at 0
 * @param bands by rising probability: 1%, 5%, 25%, 50%, 75%, 95% and 99%
 * @param paths the first few scenarios, each with one price a time
 */
public record Fan(String underlying, List<Double> times, List<Band> bands, List<List<Double>> paths) {
    /** The price, at each time, that a share of the scenarios is at or below. */
    public record Band(double probability, List<Double> prices) {
        public Band {
            prices = List.copyOf(prices);
        }
    }

    public Fan {
        times = List.copyOf(times);
        bands = List.copyOf(bands);
        paths = paths.stream().map(List::copyOf).toList();
    }
}
