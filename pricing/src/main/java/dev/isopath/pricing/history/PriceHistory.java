package dev.isopath.pricing.history;

import dev.isopath.pricing.internal.Require;
import dev.isopath.pricing.internal.text.NumberText;
import dev.isopath.pricing.terms.InvalidTermException;
import java.time.LocalDate;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** One underlying's closes. A day without a price is simply absent. */
public final class PriceHistory {
    private final String name;
    private final int[] days;
    private final double[] closes;
    private final Optional<List<Double>> splits;

    private PriceHistory(String name, int[] days, double[] closes, Optional<List<Double>> splits) {
        this.splits = splits;
        this.name = name;
        this.days = days;
        this.closes = closes;
    }

    /** Closes in any order. A date may be repeated with the same close, but not with another. */
    public static PriceHistory of(String name, List<LocalDate> dates, double[] closes) {
        Require.that(dates.size() == closes.length, "date", "a history needs one date for each close");
        NavigableMap<LocalDate, Double> byDate = new TreeMap<>();
        int next = 0;
        for (LocalDate date : dates) {
            double close = closes[next++];
            Require.positive("close", close);
            Double earlier = byDate.put(date, close);
            if (earlier != null && earlier != close) {
                throw new InvalidTermException(
                        "close",
                        "the close of " + date + " is given twice, as " + NumberText.of(earlier) + " and "
                                + NumberText.of(close) + ": keep one");
            }
        }
        return new PriceHistory(
                name,
                byDate.keySet().stream()
                        .mapToInt(date -> Math.toIntExact(date.toEpochDay()))
                        .toArray(),
                byDate.values().stream().mapToDouble(Double::doubleValue).toArray(),
                Optional.empty());
    }

    /** With the ratios of all its splits, such as 1.5 for three for two. Only a jump by one of them is then a split. */
    public PriceHistory withSplits(List<Double> ratios) {
        ratios.forEach(ratio -> Require.positive("split", ratio));
        return new PriceHistory(name, days, closes, Optional.of(List.copyOf(ratios)));
    }

    PriceHistory with(int[] otherDays, double[] otherCloses) {
        return new PriceHistory(name, otherDays, otherCloses, splits);
    }

    Optional<List<Double>> splits() {
        return splits;
    }

    public String name() {
        return name;
    }

    /** Epoch days, oldest first. */
    int[] days() {
        return days;
    }

    double[] closes() {
        return closes;
    }
}
