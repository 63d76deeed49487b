package dev.isopath.pricing.internal.smile;

import static java.lang.Math.fma;

import java.util.Arrays;

/**
 * Dupire's equation, dC/dT = (variance K^2 / 2) d2C/dK2, for a forward of 1.
 *
 * <p>It is solved for the time value, which keeps its relative accuracy in the wings, on strikes that crowd around the
 * money. Each time step is two implicit ones, extrapolated: second order, and it damps the payoff's kink.
 */
final class ForwardEquation {
    private static final double NODES_AN_E_FOLD = 48;
    private static final double DEVIATIONS_COVERED = 9;
    private static final double FARTHEST = 60;
    private static final int MOST_STEPS = 40;
    private static final int FEWEST_STEPS = 8;
    private static final double STAGE = 1 - Math.sqrt(0.5);

    private final double[] logs;
    private final double[] strikes;
    private final int money;

    /** A grid that resolves the narrowest standard deviation of the log price, and holds the widest. */
    ForwardEquation(double narrowest, double widest) {
        double reach = Math.min(FARTHEST, widest * (DEVIATIONS_COVERED + widest)) / narrowest;
        money = (int) Math.ceil(NODES_AN_E_FOLD * StrictMath.log(2 * reach + 1));
        logs = new double[2 * money + 1];
        Arrays.setAll(logs, i -> narrowest * StrictMath.sinh((i - money) / NODES_AN_E_FOLD));
        strikes = Arrays.stream(logs).map(StrictMath::exp).toArray();
    }

    double[] today() {
        return new double[logs.length];
    }

    /** The time values at a later time. */
    double[] advance(double[] values, Slice slice, double from, double to) {
        int steps = Math.max(FEWEST_STEPS, (int) (MOST_STEPS * (to - from) / to));
        double stage = STAGE * (to - from) / steps;
        int last = logs.length - 1;
        double[] lower = new double[last];
        double[] upper = new double[last];
        double[] own = new double[last];
        double kink = 0;
        double lowest = slice.variance(slice.lowest());
        double highest = slice.variance(slice.highest());
        for (int i = 1; i < last; i++) {
            double k = logs[i];
            double variance = k < slice.lowest() ? lowest : k > slice.highest() ? highest : slice.variance(k);
            double below = 1 - strikes[i - 1] / strikes[i];
            double above = strikes[i + 1] / strikes[i] - 1;
            double rate = stage * variance / (below + above);
            own[i] = 1 / (1 + rate / below * (1 - upper[i - 1]) + rate / above);
            lower[i] = own[i] * rate / below;
            upper[i] = own[i] * rate / above;
            if (i == money) kink = rate;
        }
        double[] now = values.clone();
        double[] first = new double[logs.length];
        for (int step = 0; step < steps; step++) {
            solve(lower, own, upper, kink, now);
            System.arraycopy(now, 0, first, 0, now.length);
            solve(lower, own, upper, kink, now);
            for (int i = 1; i < last; i++) now[i] += Math.sqrt(2) * (now[i] - first[i]);
        }
        return now;
    }

    /** One implicit stage, in place, with the factored matrix. The payoff's kink feeds the value at the money. */
    private void solve(double[] lower, double[] own, double[] upper, double kink, double[] values) {
        values[money] += kink;
        double carried = 0;
        for (int i = 1; i < own.length; i++) values[i] = carried = fma(lower[i], carried, own[i] * values[i]);
        carried = 0;
        for (int i = own.length - 1; i > 0; i--) values[i] = carried = fma(upper[i], carried, values[i]);
    }

    /** The time value at a log strike, from the cubic through four nodes on its side of the kink. */
    double at(double[] values, double k) {
        if (!(k > logs[0] && k < logs[logs.length - 1])) return 0;
        int found = Arrays.binarySearch(logs, k);
        int first = (found >= 0 ? found : -found - 1) - 2;
        first = k > 0 ? Math.max(money, Math.min(first, logs.length - 4)) : Math.max(0, Math.min(first, money - 3));
        double value = 0;
        for (int i = first; i < first + 4; i++) {
            double term = values[i];
            for (int j = first; j < first + 4; j++) term *= j == i ? 1 : (k - logs[j]) / (logs[i] - logs[j]);
            value += term;
        }
        return Math.max(0, value);
    }
}
