package dev.isopath.pricing.internal.contract;

import dev.isopath.pricing.internal.graph.Constant;
import dev.isopath.pricing.internal.graph.Interval;
import dev.isopath.pricing.internal.graph.Node;
import dev.isopath.pricing.internal.graph.Statistic;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** A trade with one barrier left, as the two trades that it becomes: if the barrier is never hit, and if it is. */
public record BarrierCases(Observable barrier, LiveGraph ifNeverHit, LiveGraph ifHit) {
    public static Optional<BarrierCases> of(LiveGraph graph) {
        if (graph.barriers().size() != 1) return Optional.empty();
        Observable barrier = graph.barriers().get(0);
        LiveGraph dated = new LiveGraph(graph.time(), graph.payments(), List.of());
        return Optional.of(new BarrierCases(
                barrier, dated.given(Map.of(barrier, Constant.ONE)), dated.given(Map.of(barrier, Constant.ZERO))));
    }

    /** Bounds on the sum of a trade's dated payments, given bounds on its leaves. They allow for what a barrier rules out. */
    public static Interval range(LiveGraph graph, Function<Node, Interval> leaves) {
        return of(graph)
                .map(cases -> sum(cases.ifNeverHit, leaf -> cases.ifSurvived(leaf, leaves.apply(leaf)))
                        .hull(sum(cases.ifHit, leaves)))
                .orElseGet(() -> sum(graph, leaves));
    }

    /** An option that is struck beyond its knock-out is worth exactly 0, which no count of paths could show. */
    static LiveGraph withoutVoidPayments(LiveGraph graph) {
        if (graph.payments().size() != 1 || graph.barriers().size() != 1) return graph;
        Interval range = range(graph, Node::range);
        return range.low() == 0 && range.high() == 0
                ? new LiveGraph(graph.time(), List.of(), graph.hitPayments())
                : graph;
    }

    /** The last price that the barrier monitors lies between its levels. */
    private Interval ifSurvived(Node node, Interval range) {
        boolean monitored = node instanceof Observable leaf
                && leaf.statistic() == Statistic.PRICE
                && leaf.basket().equals(barrier.basket())
                && Math.abs(leaf.window().end() - barrier.window().end()) <= Window.INSTANT;
        return monitored
                ? new Interval(Math.max(range.low(), barrier.lower()), Math.min(range.high(), barrier.upper()))
                : range;
    }

    private static Interval sum(LiveGraph graph, Function<Node, Interval> leaves) {
        return Interval.of(
                graph.payments().stream().map(LiveGraph.Payment::amount).reduce(Constant.ZERO, Node::plus), leaves);
    }
}
