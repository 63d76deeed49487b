package dev.isopath.pricing.internal.estimator.grid;

import static java.lang.Math.fma;

/**
 * A factored matrix 1 - t A, where A is a three-point difference operator whose rows sum to 0. Row i of A takes below[i] of the
 * change to the node before, and above[i] of that to the next.
 */
final class Tridiagonal {
    private final int first;
    private final double[] own;
    private final double[] lower;
    private final double[] upper;

    /** Unless the first node is 0, its value is given. */
    Tridiagonal(double[] below, double[] above, double time, int first) {
        this.first = first;
        own = new double[below.length];
        lower = new double[below.length];
        upper = new double[below.length];
        own[first] = 1;
        double carried = 0;
        for (int i = first == 0 ? 0 : first + 1; i < own.length; i++) {
            own[i] = 1 / fma(time, fma(below[i], 1 - carried, above[i]), 1);
            lower[i] = own[i] * (time * below[i]);
            carried = own[i] * (time * above[i]);
            upper[i] = carried;
        }
    }

    /** Thomas's algorithm, in place. Unless the last node is the matrix's own, its value is given. */
    void solve(double[] values, int last) {
        int end = last == own.length - 1 ? last + 1 : last;
        double carried = 0;
        for (int i = first; i < end; i++) values[i] = carried = fma(lower[i], carried, own[i] * values[i]);
        carried = values[last];
        for (int i = last - 1; i >= first; i--) values[i] = carried = fma(upper[i], carried, values[i]);
    }

    /** The same across lines, for each price between two at once. */
    void solveAcross(double[][] lines, int from, int to) {
        for (int i = 0; i < own.length; i++) combine(own[i], lines[i], lower[i], lines[Math.max(0, i - 1)], from, to);
        for (int i = own.length - 2; i >= 0; i--) combine(1, lines[i], upper[i], lines[i + 1], from, to);
    }

    private static void combine(double a, double[] x, double b, double[] y, int from, int to) {
        for (int i = from; i < to; i++) x[i] = fma(b, y[i], a * x[i]);
    }
}
