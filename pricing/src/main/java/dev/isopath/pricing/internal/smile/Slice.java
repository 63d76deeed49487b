package dev.isopath.pricing.internal.smile;

import java.util.Arrays;

/**
 * The local volatility between two expiries, as a function of k = log(price / forward). Its log is linear between
 * knots and flat beyond them, so it is always positive.
 */
@SuppressWarnings("ArrayRecordComponent")
record Slice(double[] knots, double[] logVolatilities) {
    /** The local variance, a year. */
    double variance(double k) {
        double place = place(k);
        int below = (int) place;
        double log = logVolatilities[below];
        if (place > below) log += (place - below) * (logVolatilities[below + 1] - log);
        return StrictMath.exp(2 * log);
    }

    /** Where k lies among the knots, as a fractional index. */
    double place(double k) {
        int found = Arrays.binarySearch(knots, k);
        if (found >= 0) return found;
        int below = -found - 2;
        if (below < 0 || below == knots.length - 1) return Math.max(0, below);
        return below + (k - knots[below]) / (knots[below + 1] - knots[below]);
    }

    double lowest() {
        return knots[0];
    }

    double highest() {
        return knots[knots.length - 1];
    }

    /** Every volatility times exp(log). */
    Slice scaled(double log) {
        return new Slice(knots, Arrays.stream(logVolatilities).map(v -> v + log).toArray());
    }

    /** Moved by a multiple of the difference between two slices on the same knots. */
    Slice plus(double multiple, Slice up, Slice down) {
        double[] moved = new double[knots.length];
        Arrays.setAll(moved, i -> logVolatilities[i] + multiple * (up.logVolatilities[i] - down.logVolatilities[i]));
        return new Slice(knots, moved);
    }
}
