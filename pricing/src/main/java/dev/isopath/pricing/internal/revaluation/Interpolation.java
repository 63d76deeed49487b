package dev.isopath.pricing.internal.revaluation;

import dev.isopath.pricing.Valuation;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.DoubleFunction;

/**
 * Values a function at many points from full valuations at a few, on common shocks.
 *
 * <p>A panel has five evenly spaced nodes. The quartic through them is tested at the four points between, and the panel
 * is halved until it passes. The points are then valued on the two quartics of its halves, which are about 32 times as
 * close. A panel with no point is dropped, and one with few has them valued in full.
 */
final class Interpolation {
    private static final int STEPS = 4;

    /** A closed form is cheap, and is interpolated this much more closely than the tolerance. */
    private static final double CLOSER = 30;

    /** Relative to x. A function that is not smooth on a panel this narrow jumps in it. */
    private static final double NARROWEST = 1e-9;

    private final DoubleFunction<Valuation> function;
    private final double tolerance;
    private final double[] x;
    private final double[] values;
    private final double[] misfit;
    private final Map<Double, Valuation> valued = new TreeMap<>();

    /** Reads the points from x, and writes at their places in the values and the misfit. */
    Interpolation(DoubleFunction<Valuation> function, double tolerance, double[] x, double[] values, double[] misfit) {
        this.function = function;
        this.tolerance = tolerance;
        this.x = x;
        this.values = values;
        this.misfit = misfit;
    }

    /** Values some of the points. No panel crosses a feature. */
    void fill(int[] points, double[] features) {
        double low = Double.POSITIVE_INFINITY;
        double high = Double.NEGATIVE_INFINITY;
        for (int point : points) {
            low = Math.min(low, x[point]);
            high = Math.max(high, x[point]);
        }
        int from = 0;
        for (double feature : features) {
            if (!(feature > low && feature < high)) continue;
            int to = partition(points, from, points.length, feature);
            fit(nodes(low, feature), points, from, to);
            low = feature;
            from = to;
        }
        fit(nodes(low, high), points, from, points.length);
    }

    /** The valuations that were made. */
    Collection<Valuation> nodes() {
        return valued.values();
    }

    private void fit(double[] nodes, int[] points, int from, int to) {
        double width = nodes[STEPS] - nodes[0];
        boolean narrow = width <= NARROWEST * Math.max(1, Math.abs(nodes[0]));
        if (to - from <= STEPS || narrow) {
            for (int i = from; i < to; i++)
                values[points[i]] = at(narrow ? nodes[0] : x[points[i]]).price();
            return;
        }
        double[] left = halved(nodes, 0);
        double[] right = halved(nodes, STEPS / 2);
        Quartic whole = quartic(nodes);
        double worst = 0;
        double noise = 0;
        for (double test : new double[] {left[1], left[3], right[1], right[3]}) {
            worst = Math.max(worst, Math.abs(whole.at(test) - at(test).price()));
            noise = Math.max(
                    noise,
                    at(test).paths() > 0 ? tolerance + 3 * at(test).standardError() : 3 * at(test).standardError());
        }
        int middle = partition(points, from, to, right[0]);
        if (worst > tolerance / CLOSER + noise) {
            fit(left, points, from, middle);
            fit(right, points, middle, to);
        } else {
            evaluate(quartic(left), whole, points, from, middle);
            evaluate(quartic(right), whole, points, middle, to);
        }
    }

    private void evaluate(Quartic fine, Quartic coarse, int[] points, int from, int to) {
        for (int i = from; i < to; i++) {
            int point = points[i];
            values[point] = fine.at(x[point]);
            misfit[point] = values[point] - coarse.at(x[point]);
        }
    }

    /** Moves the points below a level to the front, and returns where the others start. */
    private int partition(int[] points, int from, int to, double level) {
        int below = from;
        for (int i = from; i < to; i++) {
            int point = points[i];
            if (x[point] >= level) continue;
            points[i] = points[below];
            points[below++] = point;
        }
        return below;
    }

    private Valuation at(double node) {
        return valued.computeIfAbsent(node, function::apply);
    }

    private static double[] nodes(double low, double high) {
        double middle = (low + high) / 2;
        return new double[] {low, (low + middle) / 2, middle, (middle + high) / 2, high};
    }

    private static double[] halved(double[] nodes, int first) {
        return nodes(nodes[first], nodes[first + STEPS / 2]);
    }

    private Quartic quartic(double[] nodes) {
        double[] d = Arrays.stream(nodes).map(node -> at(node).price()).toArray();
        for (int order = 1; order <= STEPS; order++) {
            for (int i = STEPS; i >= order; i--) d[i] = (d[i] - d[i - 1]) / order;
        }
        return new Quartic(nodes[0], STEPS / (nodes[STEPS] - nodes[0]), d[0], d[1], d[2], d[3], d[4]);
    }

    /** In Newton's form, on nodes at 0 to 4 of u = (x - start) x rate. */
    private record Quartic(double start, double rate, double d0, double d1, double d2, double d3, double d4) {
        double at(double x) {
            double u = (x - start) * rate;
            return d0 + u * (d1 + (u - 1) * (d2 + (u - 2) * (d3 + (u - 3) * d4)));
        }
    }
}
