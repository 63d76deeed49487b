package dev.isopath.pricing.internal.estimator.grid;

import static java.lang.Math.fma;

/**
 * Central three-point differences on uneven nodes, as weights on the changes to the node before and to the next. They are exact for
 * a parabola, so a forward has no error in the price. At the two ends the slope is one-sided, and the curvature 0.
 */
final class Differences {
    final double[] slopeBelow;
    final double[] slopeAbove;
    private final double[] curvatureBelow;
    private final double[] curvatureAbove;

    Differences(double[] nodes) {
        int last = nodes.length - 1;
        slopeBelow = new double[nodes.length];
        slopeAbove = new double[nodes.length];
        curvatureBelow = new double[nodes.length];
        curvatureAbove = new double[nodes.length];
        for (int i = 1; i < last; i++) {
            double below = nodes[i] - nodes[i - 1];
            double above = nodes[i + 1] - nodes[i];
            curvatureBelow[i] = 2 / (below * (below + above));
            curvatureAbove[i] = 2 / (above * (below + above));
            slopeBelow[i] = -above / 2 * curvatureBelow[i];
            slopeAbove[i] = below / 2 * curvatureAbove[i];
        }
        slopeAbove[0] = 1 / (nodes[1] - nodes[0]);
        slopeBelow[last] = -1 / (nodes[last] - nodes[last - 1]);
    }

    /** Sets one row of the operator drift d/dx + variance / 2 d2/dx2. */
    void operator(int node, double drift, double variance, double[] below, double[] above) {
        below[node] = fma(variance / 2, curvatureBelow[node], drift * slopeBelow[node]);
        above[node] = fma(variance / 2, curvatureAbove[node], drift * slopeAbove[node]);
    }

    double slope(double[] values, int node) {
        return slopeBelow[node] * (values[node - 1] - values[node])
                + slopeAbove[node] * (values[node + 1] - values[node]);
    }

    double curvature(double[] values, int node) {
        return curvatureBelow[node] * (values[node - 1] - values[node])
                + curvatureAbove[node] * (values[node + 1] - values[node]);
    }
}
