package dev.isopath.pricing.internal.graph;

/** A number that is the same on every path. */
public final class Constant extends Node {
    public static final Constant ZERO = new Constant(0);
    public static final Constant ONE = new Constant(1);

    private final double value;

    public Constant(double value) {
        super(new Interval(value, value), true, true);
        this.value = value;
    }

    public double value() {
        return value;
    }

    /** Whether a node is a constant of some value. */
    public static boolean is(Node node, double value) {
        return node instanceof Constant constant && constant.value == value;
    }
}
