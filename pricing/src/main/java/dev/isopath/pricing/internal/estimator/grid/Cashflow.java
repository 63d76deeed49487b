package dev.isopath.pricing.internal.estimator.grid;

import dev.isopath.pricing.internal.contract.LiveGraph;
import dev.isopath.pricing.internal.graph.LinearForm;
import dev.isopath.pricing.internal.graph.Node;
import dev.isopath.pricing.internal.graph.Operation;
import dev.isopath.pricing.internal.market.TradeMarket;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * One term of a trade's payments, in today's money. Each is decided on one date, which the whole payment need not be.
 *
 * @param factor its weight in the payment, times the payment's discount factor
 */
record Cashflow(Node amount, double factor) {
    /** The terms that read no barrier, and those that do. Only the second need a time step for each date of monitoring. */
    static Map<Boolean, List<Cashflow>> byBarrier(LiveGraph graph, TradeMarket market) {
        Set<Node> readsBarrier = new HashSet<>(graph.barriers());
        for (Node node : graph.nodes()) {
            if (node instanceof Operation operation
                    && (readsBarrier.contains(operation.left()) || readsBarrier.contains(operation.right()))) {
                readsBarrier.add(node);
            }
        }
        Map<Boolean, List<Cashflow>> groups = Map.of(false, new ArrayList<>(), true, new ArrayList<>());
        for (LiveGraph.Payment payment : graph.payments()) {
            double discount = market.discount(payment.time());
            LinearForm.of(payment.amount())
                    .terms()
                    .forEach((term, weight) -> Objects.requireNonNull(groups.get(readsBarrier.contains(term)))
                            .add(new Cashflow(term, discount * weight)));
        }
        return groups;
    }

    /** The value of what those terms leave out: the cash that is sure to be paid. */
    static double certain(LiveGraph graph, TradeMarket market) {
        double sum = 0;
        for (LiveGraph.Payment payment : graph.payments())
            sum += market.discount(payment.time())
                    * LinearForm.of(payment.amount()).constant();
        return sum;
    }
}
