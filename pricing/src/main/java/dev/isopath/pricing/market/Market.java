package dev.isopath.pricing.market;

import dev.isopath.pricing.terms.InvalidTermException;
import java.time.LocalDate;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * What trades are valued on. Only what a trade uses needs to be here, and nothing else moves its price.
 *
 * @param date the valuation date, needed once anything holds a date; the clock is never read for it
 * @param assets by name
 * @param rates by currency
 */
public record Market(
        Optional<LocalDate> date, Map<String, Asset> assets, Map<String, RateCurve> rates, Correlations correlations) {
    public Market {
        assets = Map.copyOf(assets);
        rates = Map.copyOf(rates);
        // Streams are keyed by name in any letter case, so two such assets would move as one.
        Map<String, String> spellings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        assets.forEach((name, asset) -> {
            String other = spellings.put(name, name);
            if (other != null) {
                throw new InvalidTermException(
                        "underlying", name + " and " + other + " differ only in letter case: rename one");
            }
            if (!name.equals(asset.name())) {
                throw new InvalidTermException("underlying", asset.name() + " is listed under the name " + name);
            }
        });
    }

    /** One asset with a flat, continuously compounded rate and a flat volatility, for times given in years. */
    public static Market flat(String underlying, double spot, double rate, double volatility) {
        return undated().withRates("", RateCurve.flat(rate)).withAsset(Asset.of(underlying, "", spot, volatility));
    }

    /** An empty market on a valuation date. */
    public static Market on(LocalDate date) {
        return new Market(Optional.of(date), Map.of(), Map.of(), Correlations.NONE);
    }

    /** An empty market for times given in years. */
    public static Market undated() {
        return new Market(Optional.empty(), Map.of(), Map.of(), Correlations.NONE);
    }

    /** Adds an asset, or replaces the one of its name. */
    public Market withAsset(Asset asset) {
        Map<String, Asset> all = new HashMap<>(assets);
        all.put(asset.name(), asset);
        return new Market(date, all, rates, correlations);
    }

    /** Adds a currency's curve, or replaces it. */
    public Market withRates(String currency, RateCurve curve) {
        Map<String, RateCurve> all = new HashMap<>(rates);
        all.put(currency, curve);
        return new Market(date, assets, all, correlations);
    }

    public Market withCorrelations(Correlations correlations) {
        return new Market(date, assets, rates, correlations);
    }

    /** Puts every asset that is now in the market under one model. */
    public Market withModel(ModelChoice model) {
        Map<String, Asset> all = new HashMap<>(assets);
        all.replaceAll((name, asset) -> asset.withModel(model));
        return new Market(date, all, rates, correlations);
    }

    /** Every number of the market, by its key: spots, quotes, pillars, dividends, correlations and Heston's parameters. */
    public Map<MarketKey, Double> numbers() {
        Map<MarketKey, Double> numbers = new LinkedHashMap<>();
        var unused = new MarketNumbers(this, (key, value) -> {
                    numbers.put(key, value);
                    return value;
                })
                .moved(name -> true, correlations != Correlations.NONE);
        return Collections.unmodifiableMap(numbers);
    }

    /** This market with new values for some of its {@link #numbers}. A key that it lacks, or a value out of range, is refused. */
    public Market moved(Map<MarketKey, Double> values) {
        Set<MarketKey> unmatched = new LinkedHashSet<>(values.keySet());
        Set<String> names = unmatched.stream().map(MarketKey::name).collect(Collectors.toSet());
        boolean pairs = unmatched.stream().anyMatch(key -> key.factor() == MarketKey.Factor.CORRELATION);
        Market moved = new MarketNumbers(this, (key, value) -> {
                    unmatched.remove(key);
                    return values.getOrDefault(key, value);
                })
                .moved(names::contains, pairs);
        if (unmatched.isEmpty()) return moved;
        throw new InvalidTermException(
                "", "the market has no number " + unmatched.iterator().next());
    }

    /** The one currency that all its assets are in; empty if they are in several, or there are none. */
    public Optional<String> soleCurrency() {
        List<String> currencies = assets.values().stream()
                .map(Asset::currency)
                .distinct()
                .limit(2)
                .toList();
        return currencies.size() == 1 ? Optional.of(currencies.get(0)) : Optional.empty();
    }

    /** The asset of a name, which is refused if the market lacks it. */
    public Asset asset(String name) {
        Asset asset = assets.get(name);
        if (asset == null) {
            throw new InvalidTermException("underlying", "the market has no asset " + name + ": add it to the assets");
        }
        return asset;
    }
}
