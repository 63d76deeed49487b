package dev.isopath.pricing.internal.aggregation;

import dev.isopath.pricing.internal.Require;
import dev.isopath.pricing.internal.market.ParallelShifts;
import dev.isopath.pricing.internal.market.StickyStrikes;
import dev.isopath.pricing.internal.smile.SurfaceCache;
import dev.isopath.pricing.market.Asset;
import dev.isopath.pricing.market.Market;
import dev.isopath.pricing.market.MarketKey;
import dev.isopath.pricing.risk.Shock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Applies a shock to a trade's own market, so that whatever the trade overrides moves too. */
final class ShockedMarket {
    private ShockedMarket() {}

    /** The market of just some assets, after a shock; empty if it moves none of them. */
    static Optional<Market> market(Market market, List<String> names, Shock shock, SurfaceCache surfaces) {
        if (names.stream().allMatch(name -> shock.moveOf(name).equals(Shock.Move.NONE))) return Optional.empty();
        List<Double> shifts = names.stream()
                .map(name -> shock.moveOf(name).rate())
                .filter(shift -> shift != 0)
                .distinct()
                .toList();
        Require.that(
                shifts.size() <= 1,
                "rate",
                "the trade has one curve, but its underlyings have different rate shocks: give them the same");
        ParallelShifts parallel = new ParallelShifts(market, names, surfaces);
        Map<MarketKey, Double> values = new HashMap<>();
        for (String name : names) {
            Asset asset = market.asset(name);
            Shock.Move move = shock.moveOf(name);
            values.putAll(parallel.add(MarketKey.Factor.SPOT, name, asset.spot() * move.spot()));
            values.putAll(parallel.add(MarketKey.Factor.DIVIDEND_YIELD, name, move.dividendYield()));
            if (move.volatility() != 0) values.putAll(parallel.volatility(name, move.volatility()));
            if (move.rate() != 0) values.putAll(parallel.add(MarketKey.Factor.RATE, asset.currency(), move.rate()));
        }
        Market moved = parallel.market().moved(values);
        for (String name : names) moved = moved.withAsset(StickyStrikes.reachingTheMoney(moved, name, surfaces));
        return Optional.of(moved);
    }
}
