package dev.isopath.pricing.internal.graph;

import java.util.function.Function;

/** Survival of a barrier whose level is itself a node, such as a share of the initial fixing. */
public final class RelativeBarrier extends Node {
    private final int observation;
    private final double side;
    private final Node level;

    /** The side is 1 for an upper level and -1 for a lower one. */
    RelativeBarrier(int observation, double side, Node level) {
        super(Interval.PROBABILITY, false, true);
        this.observation = observation;
        this.side = side;
        this.level = level;
    }

    public int observation() {
        return observation;
    }

    public Node level() {
        return level;
    }

    /** Once its level is known, it is an ordinary barrier. */
    public Request at(double known) {
        return side > 0
                ? Request.survival(observation, Double.NEGATIVE_INFINITY, known)
                : Request.survival(observation, known, Double.POSITIVE_INFINITY);
    }

    /** Until then it is a comparison of the level with an extreme. */
    public Node comparison(Node unknown, Function<Request, Node> readings) {
        Node extreme = readings.apply(Request.extreme(observation, side));
        return side > 0 ? unknown.above(extreme) : extreme.above(unknown);
    }
}
