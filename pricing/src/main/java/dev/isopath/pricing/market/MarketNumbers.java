package dev.isopath.pricing.market;

import dev.isopath.pricing.terms.Time;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToDoubleBiFunction;

/**
 * Passes each number of a market through a function, with its key. Listing the numbers and moving them are both this one
 * traversal, so they cannot disagree on a key.
 */
record MarketNumbers(Market market, ToDoubleBiFunction<MarketKey, Double> move) {
    /** Visits the assets and curves of some names, and the correlations if asked. The rest are kept as the same objects. */
    Market moved(Predicate<String> names, boolean correlations) {
        Map<String, Asset> assets = new TreeMap<>(market.assets());
        assets.replaceAll((name, asset) -> names.test(name) ? asset(asset) : asset);
        Map<String, RateCurve> rates = new TreeMap<>(market.rates());
        rates.replaceAll(
                (currency, curve) -> names.test(currency) ? curve(MarketKey.Factor.RATE, currency, curve) : curve);
        return new Market(
                market.date(),
                assets,
                rates,
                correlations ? correlations(List.copyOf(assets.keySet())) : market.correlations());
    }

    private Asset asset(Asset asset) {
        String name = asset.name();
        return new Asset(
                name,
                asset.currency(),
                number(MarketKey.Factor.SPOT, name, asset.spot()),
                asset.volatility().map(volatility -> volatility(name, volatility)),
                curve(MarketKey.Factor.DIVIDEND_YIELD, name, asset.dividendYield()),
                dividends(name, asset.dividends()),
                asset.fixings(),
                asset.drift(),
                asset.heston()
                        .map(heston -> new Heston(
                                number(MarketKey.Factor.HESTON_V0, name, heston.v0()),
                                number(MarketKey.Factor.HESTON_KAPPA, name, heston.kappa()),
                                number(MarketKey.Factor.HESTON_THETA, name, heston.theta()),
                                number(MarketKey.Factor.HESTON_XI, name, heston.xi()),
                                number(MarketKey.Factor.HESTON_RHO, name, heston.rho()))),
                asset.model());
    }

    private Volatility volatility(String name, Volatility volatility) {
        if (volatility instanceof Volatility.Flat flat) {
            return Volatility.flat(number(MarketKey.Factor.VOLATILITY, name, flat.volatility()));
        }
        List<Volatility.Quote> quotes = new ArrayList<>();
        for (Volatility.Quote quote : ((Volatility.Quoted) volatility).quotes()) {
            MarketKey key =
                    new MarketKey(MarketKey.Factor.VOLATILITY, name, Optional.of(quote.expiry()), quote.strike());
            quotes.add(
                    new Volatility.Quote(quote.expiry(), quote.strike(), move.applyAsDouble(key, quote.volatility())));
        }
        return Volatility.of(quotes);
    }

    private RateCurve curve(MarketKey.Factor factor, String name, RateCurve curve) {
        if (curve instanceof RateCurve.Flat flat) return RateCurve.flat(number(factor, name, flat.rate()));
        return RateCurve.of(((RateCurve.Pillars) curve)
                .pillars().stream()
                        .map(pillar -> pillar(MarketKey.of(factor, name, pillar.maturity()), pillar))
                        .toList());
    }

    private RateCurve.Pillar pillar(MarketKey key, RateCurve.Pillar pillar) {
        if (pillar instanceof RateCurve.ZeroRate zero) {
            return new RateCurve.ZeroRate(zero.maturity(), move.applyAsDouble(key, zero.rate()));
        }
        double years = pillar.maturity().yearsFrom(market.date());
        if (years <= 0) return pillar;
        double factor = ((RateCurve.DiscountFactor) pillar).factor();
        double rate = -StrictMath.log(factor) / years;
        double change = move.applyAsDouble(key, rate) - rate;
        return new RateCurve.DiscountFactor(pillar.maturity(), factor * StrictMath.exp(-change * years));
    }

    private List<Dividend> dividends(String name, List<Dividend> dividends) {
        Map<Time, Double> totals = new LinkedHashMap<>();
        dividends.forEach(dividend -> totals.merge(dividend.exDate(), dividend.amount(), Double::sum));
        List<Dividend> moved = new ArrayList<>();
        totals.forEach((date, amount) -> moved.add(
                new Dividend(date, move.applyAsDouble(MarketKey.of(MarketKey.Factor.DIVIDEND, name, date), amount))));
        return moved;
    }

    private Correlations correlations(List<String> names) {
        Correlations.Builder moved = Correlations.builder();
        for (int i = 0; i < names.size(); i++) {
            String first = names.get(i);
            for (String second : names.subList(0, i)) {
                market.correlations()
                        .between(first, second)
                        .ifPresent(correlation -> moved.pair(
                                first, second, move.applyAsDouble(MarketKey.correlation(first, second), correlation)));
            }
        }
        return moved.build();
    }

    private double number(MarketKey.Factor factor, String name, double value) {
        return move.applyAsDouble(MarketKey.of(factor, name), value);
    }
}
