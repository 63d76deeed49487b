package dev.isopath.pricing.internal.estimator.grid;

import static java.lang.Math.fma;

import java.util.ArrayList;
import java.util.List;

/** The matrices of the steps that share one operator. Daily dates make a few lengths of step, which come round again and again. */
final class Factorisations {
    private static final int MOST_KEPT = 16;

    private final double[] below;
    private final double[] above;
    private final List<Tridiagonal> kept = new ArrayList<>();

    /** The operator has a row for each node, and starts as 0. */
    Factorisations(int nodes) {
        below = new double[nodes];
        above = new double[nodes];
    }

    /** Sets one row of the operator to drift d/dx + variance / 2 d2/dx2. */
    void setRow(int node, Differences differences, double drift, double variance) {
        if (!kept.isEmpty()) kept.clear();
        below[node] = fma(variance / 2, differences.curvatureBelow[node], drift * differences.slopeBelow[node]);
        above[node] = fma(variance / 2, differences.curvatureAbove[node], drift * differences.slopeAbove[node]);
    }

    double below(int node) {
        return below[node];
    }

    double above(int node) {
        return above[node];
    }

    Tridiagonal matrix(double length, int first, int last) {
        for (int i = 0; i < kept.size(); i++) {
            if (kept.get(i).isFor(length, first, last)) return kept.get(i);
        }
        if (kept.size() == MOST_KEPT) kept.clear();
        Tridiagonal matrix = new Tridiagonal(below, above, length, first, last);
        kept.add(matrix);
        return matrix;
    }
}
