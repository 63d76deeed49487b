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
        int found = Arrays.binarySearch(knots, k);
        int above = found >= 0 ? found : -found - 1;
        double log = logVolatilities[Math.min(above, knots.length - 1)];
        if (above > 0 && above < knots.length) {
            log += (logVolatilities[above - 1] - log) * (knots[above] - k) / (knots[above] - knots[above - 1]);
        }
        return StrictMath.exp(2 * log);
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
