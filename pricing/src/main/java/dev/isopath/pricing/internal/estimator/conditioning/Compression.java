package dev.isopath.pricing.internal.estimator.conditioning;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * How a sum of many exponentials in Z is shortened. Over a limited reach of Z, exp(b Z) is all but a polynomial in the
 * loading b. So each term can be shared out among a few Chebyshev loadings, and the root and the integral then cost a
 * few exponentials a path, not a few a date.
 *
 * @param nodes how many loadings are kept; 0 keeps every term as it is
 * @param reach how far below the pin roots are sought
 */
public record Compression(int nodes, double reach) {
    /** A bound on the bias, as a fraction of the residual's value. */
    public static final double BIAS = 1e-6;

    /** The error allowed in A, where only one path in ten million has its root. */
    private static final double ERROR_AT_EDGE = 1e-7;

    /** The residual's width has a tail like a chi-square's, so the edge is this many times its typical size. */
    private static final double EDGE = 25;

    private static final int MOST_NODES = 24;

    /** Below this Z lies a chance of 1e-17. */
    private static final double LOWEST_Z = -8.5;

    public static Compression of(LognormalSum sum) {
        double lowest = Arrays.stream(sum.loadings).min().orElseThrow();
        double range = Arrays.stream(sum.loadings).max().orElseThrow() - lowest;
        double whole = Math.max(sum.pin, 0) - LOWEST_Z - Math.min(lowest, 0);
        // A negative loading brings A above 1 again, far below the pin.
        double edge = lowest < -1e-12 ? whole : Math.min(whole, EDGE * sum.typicalWidth());
        double error = 2 * StrictMath.exp(range * edge / 2);
        int nodes = 0;
        while (nodes <= MOST_NODES && (nodes == 0 || error > ERROR_AT_EDGE)) error *= range * edge / 4 / ++nodes;
        boolean shortens = nodes <= MOST_NODES && nodes < sum.terms.size();
        return new Compression(shortens ? nodes : 0, shortens ? Math.min(whole, 3 * edge) : whole);
    }

    /** The loadings that are kept. */
    double[] loadings(double[] all) {
        if (nodes == 0) return all;
        double lowest = Arrays.stream(all).min().orElseThrow();
        double half = Math.max(1e-9, (Arrays.stream(all).max().orElseThrow() - lowest) / 2);
        return IntStream.range(0, nodes)
                .mapToDouble(k -> lowest + half * (1 + StrictMath.cos(Math.PI * (k + 0.5) / nodes)))
                .toArray();
    }

    /** Lagrange's weights, by kept loading and term, padded with zeros to a multiple of four terms. */
    double[][] weights(double[] all, double[] kept) {
        double[][] weights = new double[nodes][(all.length + 3) / 4 * 4];
        for (int k = 0; k < nodes; k++) {
            Arrays.fill(weights[k], 0, all.length, 1);
            for (int j = 0; j < nodes; j++) {
                if (j == k) continue;
                double scale = 1 / (kept[k] - kept[j]);
                for (int i = 0; i < all.length; i++) weights[k][i] *= (all[i] - kept[j]) * scale;
            }
        }
        return weights;
    }
}
