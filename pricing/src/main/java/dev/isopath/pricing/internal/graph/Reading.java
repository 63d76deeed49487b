package dev.isopath.pricing.internal.graph;

/** A leaf of a product's graph: a statistic of prices that are yet to be looked up or simulated. */
public final class Reading extends Node {
    private final Request request;

    Reading(Request request) {
        super(Interval.ANY, false, false);
        this.request = request;
    }

    public Request request() {
        return request;
    }
}
