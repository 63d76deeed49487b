package dev.isopath.pricing.internal.market;

import dev.isopath.engine.internal.model.Correlation;
import dev.isopath.pricing.internal.Require;
import dev.isopath.pricing.internal.smile.SurfaceCache;
import dev.isopath.pricing.market.Asset;
import dev.isopath.pricing.market.Market;
import dev.isopath.pricing.terms.InvalidTermException;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Takes from a market what some assets need up to a time, and refuses what is missing or impossible.
 *
 * @param names in alphabetical order
 * @param end the last time at which a price is needed; if it is not after today, no volatility or correlation is
 * @param strike where a lognormal reads a smile; with none it reads it at the money
 */
public record MarketReader(
        Market market, List<String> names, double end, Supplier<OptionalDouble> strike, SurfaceCache surfaces) {

    /** The currency of some assets, which must all have the same. */
    public static String currency(Market market, List<String> names) {
        Asset first = market.asset(names.get(0));
        for (String name : names) {
            String other = market.asset(name).currency();
            if (other.equals(first.currency())) continue;
            throw new InvalidTermException(
                    "underlying",
                    first.name() + " is in " + first.currency() + " and " + name + " is in " + other
                            + ": a trade's assets must all be in one currency");
        }
        return first.currency();
    }

    /** The notes are told of a repaired correlation, and of quotes that the model does not meet. */
    public TradeMarket read(boolean repairCorrelation, Consumer<String> notes) {
        String currency = currency(market, names);
        Curve rates = Curve.ofCurrency(market, currency);
        Require.that(
                end <= 0
                        || names.size() == 1
                        || names.stream().map(market::asset).noneMatch(ModelReading::isHeston),
                "model",
                "the model heston is for one asset, and this has " + names.size() + ": use local-vol or gbm");
        ModelReading models = models(rates, notes);
        return new TradeMarket(
                0,
                currency,
                rates,
                names.stream().map(market::asset).map(models::of).toList(),
                end > 0
                        ? CorrelationReader.read(market.correlations(), names, repairCorrelation, notes)
                        : Correlation.SINGLE);
    }

    ModelReading models(Curve rates, Consumer<String> notes) {
        return new ModelReading(market.date(), rates, end, strike, surfaces, notes);
    }
}
