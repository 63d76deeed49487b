package dev.isopath.pricing.internal.estimator.simulation;

import dev.isopath.pricing.internal.contract.BarrierCases;
import dev.isopath.pricing.internal.contract.Basket;
import dev.isopath.pricing.internal.contract.LiveGraph;
import dev.isopath.pricing.internal.contract.LiveTrade;
import dev.isopath.pricing.internal.contract.Observable;
import dev.isopath.pricing.internal.graph.Constant;
import dev.isopath.pricing.internal.graph.Interval;
import dev.isopath.pricing.internal.graph.Node;
import dev.isopath.pricing.internal.market.TradeMarket;
import java.util.stream.IntStream;

/**
 * How far apart the values of two paths can be, by interval arithmetic on the graph. An event that no path has shown is then worth
 * no more than this times its probability, which resolves a trade whose outcome is nearly sure.
 */
public final class PayoffRange {
    /** As a share of the spot. It is well below the allowance of the longest default run. */
    private static final double NEGLIGIBLE = 1e-8;

    private static final double STRIDE = 1.5;
    private static final double MOST_GROWTH = 1000;

    private PayoffRange() {}

    /** In today's money, and infinity where nothing is known. */
    public static double of(LiveTrade trade) {
        LiveGraph graph = trade.graph();
        TradeMarket market = trade.market();
        double end = trade.timeGrid().end();
        double width = BarrierCases.range(graph, Node::range).width();
        if (!Double.isFinite(width)) {
            double[] highest = market.spots();
            for (int asset = 0; asset < highest.length; asset++) highest[asset] *= growth(market, asset, end);
            width = BarrierCases.range(
                            graph, node -> node instanceof Observable leaf ? range(leaf, highest) : node.range())
                    .width();
        }
        for (LiveGraph.HitPayment payment : graph.hitPayments())
            width += payment.amount().range().hull(Constant.ZERO.range()).width();
        double last =
                graph.payments().stream().mapToDouble(LiveGraph.Payment::time).reduce(end, Math::max);
        return Double.isNaN(width) ? Double.POSITIVE_INFINITY : Math.max(1, market.discount(last)) * width;
    }

    /** A leaf's range, if no asset goes above some price. */
    private static Interval range(Observable leaf, double[] highest) {
        Basket basket = leaf.basket();
        boolean rises = IntStream.range(0, basket.size()).allMatch(member -> basket.weight(member) > 0);
        double most =
                rises ? basket.price(highest) : basket.isSpread() ? basket.scale(highest) : Double.POSITIVE_INFINITY;
        return switch (leaf.statistic()) {
            case SURVIVAL, LOG_PRICE -> leaf.range();
            case GEOMETRIC_AVERAGE -> new Interval(0, StrictMath.pow(most, leaf.totalWeight()));
            default -> new Interval(basket.isSpread() ? -most * leaf.totalWeight() : 0, most * leaf.totalWeight());
        };
    }

    /** A multiple of the spot at which a call is worth next to nothing. */
    private static double growth(TradeMarket market, int asset, double expiry) {
        double spot = market.assets().get(asset).spot();
        for (double growth = STRIDE; growth < MOST_GROWTH; growth *= STRIDE) {
            if (Ceilings.onAsset(market, asset, expiry, 1, growth * spot, false) <= NEGLIGIBLE * spot) return growth;
        }
        return Double.POSITIVE_INFINITY;
    }
}
