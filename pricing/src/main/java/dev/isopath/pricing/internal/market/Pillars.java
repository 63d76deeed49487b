package dev.isopath.pricing.internal.market;

import dev.isopath.pricing.terms.InvalidTermException;
import dev.isopath.pricing.terms.Time;
import java.time.LocalDate;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** Sorts a curve's quotes by time, and refuses those that are stale or contradict each other. */
final class Pillars {
    private record Point(Time time, double value) {}

    private final String term;
    private final String owner;
    private final Optional<LocalDate> today;
    private final NavigableMap<Double, Point> points = new TreeMap<>();

    Pillars(String term, String owner, Optional<LocalDate> today) {
        this.term = term;
        this.owner = owner;
        this.today = today;
    }

    /** A quote for today says nothing of the future, and is left out. */
    void add(Time time, double value) {
        double years = time.yearsFrom(today);
        if (years < 0) throw refusal("has a quote for " + time + ", which is past: check the valuation date");
        if (years == 0) return;
        Point earlier = points.put(years, new Point(time, value));
        if (earlier != null && earlier.value != value) throw refusal("has two quotes for " + time + ": keep one");
    }

    double[] times() {
        if (points.isEmpty()) throw refusal("has no quote after today");
        return points.keySet().stream().mapToDouble(Double::doubleValue).toArray();
    }

    double[] values() {
        return points.values().stream().mapToDouble(Point::value).toArray();
    }

    Time time(int index) {
        return List.copyOf(points.values()).get(index).time;
    }

    InvalidTermException refusal(String fault) {
        return new InvalidTermException(term, "the " + term + " curve of " + owner + " " + fault);
    }
}
