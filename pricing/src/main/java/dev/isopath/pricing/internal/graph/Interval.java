package dev.isopath.pricing.internal.graph;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** Bounds on a value, which may be infinite. The value itself is finite. */
public record Interval(double low, double high) {
    public static final Interval ANY = new Interval(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    public static final Interval NOT_NEGATIVE = new Interval(0, Double.POSITIVE_INFINITY);
    public static final Interval PROBABILITY = new Interval(0, 1);

    /** Interval arithmetic on a graph, given bounds on what it observes. */
    public static Interval of(Node root, Function<Node, Interval> leaves) {
        Map<Node, Interval> found = new HashMap<>();
        for (Node node : Graphs.inOrder(List.of(root), any -> true)) {
            found.put(
                    node,
                    node instanceof Operation operation
                            ? operation
                                    .operator()
                                    .range(
                                            Objects.requireNonNull(found.get(operation.left())),
                                            Objects.requireNonNull(found.get(operation.right())))
                            : node instanceof Constant ? node.range() : leaves.apply(node));
        }
        return Objects.requireNonNull(found.get(root));
    }

    public double width() {
        return high - low;
    }

    /** The smallest interval that holds both. */
    public Interval hull(Interval other) {
        return new Interval(Math.min(low, other.low), Math.max(high, other.high));
    }

    public Interval times(Interval other) {
        return scaled(other.low).hull(scaled(other.high));
    }

    /** An infinite level is beyond every finite value. */
    boolean isAbove(Interval other) {
        return low > other.high || low == Double.POSITIVE_INFINITY || other.high == Double.NEGATIVE_INFINITY;
    }

    private Interval scaled(double factor) {
        double a = factor == 0 || low == 0 ? 0 : factor * low;
        double b = factor == 0 || high == 0 ? 0 : factor * high;
        return new Interval(Math.min(a, b), Math.max(a, b));
    }
}
