package dev.isopath.pricing.internal.contract;

import dev.isopath.pricing.internal.graph.Interval;
import dev.isopath.pricing.internal.graph.Node;
import dev.isopath.pricing.internal.graph.Request;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * A payoff that is written on rows, as one node whose value is all its cash as of some time. What it asks of its prices becomes
 * nodes as it asks, and those are joined to the past as any graph's are.
 */
public final class OpaquePayoff extends Node {
    private final Seasoning seasoning;
    private final double time;
    private final boolean keepsCash;
    private final Function<Request, Node> readings;
    private final Function<Request, LiveGraph> unitsAtHit;

    OpaquePayoff(Seasoning seasoning) {
        this(seasoning, 0, false, seasoning::read, seasoning::unitAtHit);
    }

    private OpaquePayoff(
            Seasoning seasoning,
            double time,
            boolean keepsCash,
            Function<Request, Node> readings,
            Function<Request, LiveGraph> unitsAtHit) {
        super(Interval.ANY, false, false);
        this.seasoning = seasoning;
        this.time = time;
        this.keepsCash = keepsCash;
        this.readings = remembering(readings);
        this.unitsAtHit = remembering(unitsAtHit);
    }

    /** What is known today, whatever the time of this node. */
    public Seasoning seasoning() {
        return seasoning;
    }

    public double time() {
        return time;
    }

    /** Whether cash that is due at a time is part of its value. */
    public boolean counts(double due) {
        return due >= (keepsCash ? 0 : time) - Window.INSTANT;
    }

    public Node read(Request request) {
        return readings.apply(request);
    }

    /** What is left of a payment of 1 at a barrier's hit. */
    public LiveGraph unitAtHit(Request barrier) {
        return unitsAtHit.apply(barrier);
    }

    List<Window> windows() {
        return seasoning.contract().observations().stream()
                .flatMap(observation -> observation.window().after(time).stream())
                .toList();
    }

    OpaquePayoff after(ScenarioStep step) {
        return new OpaquePayoff(
                seasoning,
                step.time(),
                step.keepsCash(),
                readings.andThen(step::apply),
                unitsAtHit.andThen(step::apply));
    }

    private static <T> Function<Request, T> remembering(Function<Request, T> function) {
        Map<Request, T> results = new ConcurrentHashMap<>();
        return request -> results.computeIfAbsent(request, function);
    }
}
