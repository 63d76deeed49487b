package dev.isopath.pricing.internal.aggregation;

import dev.isopath.pricing.Trade;
import dev.isopath.pricing.internal.market.Smiles;
import dev.isopath.pricing.internal.smile.Smile;
import dev.isopath.pricing.internal.smile.SurfaceCache;
import dev.isopath.pricing.market.Asset;
import dev.isopath.pricing.market.Market;
import dev.isopath.pricing.market.ModelChoice;
import dev.isopath.pricing.market.Volatility;
import dev.isopath.pricing.risk.Position;
import dev.isopath.pricing.terms.InvalidTermException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Gives each asset one process for exposure. Under gbm a price reads a smile at its trade's strike, which no one lognormal can do
 * for every strike: the trade's value would drift along the scenarios, and hedges would not net. So here scenarios and trades alike
 * take the smile at the money.
 */
final class OneProcess {
    static final String REMARK = "gbm takes the smile at the money here, for the trade as for the scenarios";

    private final SurfaceCache surfaces;
    private final IdentityHashMap<Market, Optional<Market>> markets = new IdentityHashMap<>();

    OneProcess(SurfaceCache surfaces) {
        this.surfaces = surfaces;
    }

    Position of(Position position) {
        Optional<Market> flattened = position.trade().map(Trade::market).flatMap(this::flattened);
        if (flattened.isEmpty()) return position;
        Trade trade = position.trade().orElseThrow();
        Trade moved = new Trade(trade.id(), trade.product(), trade.quantity(), flattened.get());
        return new Position(
                position.id(),
                Optional.of(moved),
                position.nettingSet(),
                position.currency(),
                position.source(),
                REMARK);
    }

    /** Empty unless some asset is on a smile under gbm. */
    Optional<Market> flattened(Market market) {
        return markets.computeIfAbsent(market, unseen -> {
            Map<String, Asset> assets = new HashMap<>(market.assets());
            assets.replaceAll((name, asset) -> atTheMoney(market, asset));
            return Optional.of(new Market(market.date(), assets, market.rates(), market.correlations()))
                    .filter(flat -> !flat.equals(market));
        });
    }

    private Asset atTheMoney(Market market, Asset asset) {
        if (asset.model() != ModelChoice.GBM || !Smiles.hasSmile(asset, market.date())) return asset;
        try {
            List<Volatility.Quote> quotes = new ArrayList<>();
            double variance = 0;
            for (Smile smile : Smiles.surface(market, asset.name(), surfaces).smiles()) {
                variance = Math.max(variance, smile.atTheMoney() * smile.atTheMoney() * smile.time());
                quotes.add(Volatility.Quote.atTheMoney(smile.expiry(), Math.sqrt(variance / smile.time())));
            }
            return asset.withVolatility(Volatility.of(quotes));
        } catch (InvalidTermException badQuotes) {
            // The trades on it meet the same fault, and report it.
            return asset;
        }
    }
}
