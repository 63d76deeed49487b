package dev.isopath.pricing.market;

import dev.isopath.pricing.internal.Require;
import java.time.LocalDate;
import java.util.Collections;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** An asset's published closes, by date. Those after the valuation date are never used. */
public final class Fixings {
    public static final Fixings NONE = new Fixings(new TreeMap<>());

    private final NavigableMap<LocalDate, Double> closes;

    private Fixings(NavigableMap<LocalDate, Double> closes) {
        this.closes = Collections.unmodifiableNavigableMap(closes);
    }

    public static Fixings of(Map<LocalDate, Double> closes) {
        closes.values().forEach(close -> Require.positive("value", close));
        return new Fixings(new TreeMap<>(closes));
    }

    /** The closes, oldest first. */
    public NavigableMap<LocalDate, Double> closes() {
        return closes;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Fixings fixings && closes.equals(fixings.closes);
    }

    @Override
    public int hashCode() {
        return closes.hashCode();
    }

    @Override
    public String toString() {
        return closes.size() + " fixings";
    }
}
