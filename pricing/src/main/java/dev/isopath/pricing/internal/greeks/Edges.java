package dev.isopath.pricing.internal.greeks;

import dev.isopath.pricing.internal.contract.Basket;
import dev.isopath.pricing.internal.contract.Contract;
import dev.isopath.pricing.internal.contract.Watch;
import dev.isopath.pricing.internal.market.TradeMarket;
import dev.isopath.pricing.internal.path.Findings;
import dev.isopath.pricing.payoff.Timeline;
import dev.isopath.pricing.terms.Schedule;
import java.util.ArrayList;
import java.util.List;

/** The levels that no bump of a spot may cross. */
final class Edges {
    private Edges() {}

    /** Those that the payoff used in rehearsal, and those that its timeline declares. */
    static List<Findings.Edge> of(Contract contract, TradeMarket market, Findings findings) {
        List<Findings.Edge> edges = new ArrayList<>(findings.edges());
        for (Timeline.Level declared : contract.timeline().levels()) {
            Basket basket = contract.basket(declared.underlying());
            double level = declared.level();
            if (declared.ofFixingOn().isPresent()) {
                Watch fixing = contract.watch(
                        declared.underlying(), Schedule.at(declared.ofFixingOn().get()));
                // A level set by a fixing that is not yet made moves with the spot.
                if (fixing.hasFuture() || (fixing.watchesToday() && !fixing.isPublishedToday())) continue;
                level *= fixing.known(market).price(0);
            }
            double price = level;
            // The payoff knows better than the timeline which side a price exactly on the level is on.
            if (findings.edges().stream()
                    .noneMatch(edge -> Math.abs(edge.level() - price) <= 1e-13 * Math.abs(price))) {
                edges.add(new Findings.Edge(basket, level, true));
            }
        }
        // A spot that sits on a level which is not watched today has already reached it, harmlessly.
        boolean watchedToday = contract.watches().stream().anyMatch(Watch::watchesToday);
        edges.removeIf(edge -> !watchedToday && edge.basket().price(market.spots()) == edge.level());
        return edges;
    }

    /**
     * Whether the same members set today's fixings on two markets: a best-of or a worst-of bends where its lead changes. One
     * that sits on a level is left out, since keeping to that level's side may leave a bump no other way to go.
     */
    static boolean keepsLeaders(Findings findings, TradeMarket base, TradeMarket shifted) {
        return findings.fixedToday().stream()
                .filter(watch -> findings.edges().stream()
                        .noneMatch(edge -> edge.level() == watch.basket().price(base.spots())))
                .allMatch(watch -> watch.leaderToday(base) == watch.leaderToday(shifted));
    }
}
