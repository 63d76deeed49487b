package dev.isopath.pricing.internal.market;

import dev.isopath.pricing.internal.Require;
import dev.isopath.pricing.internal.smile.FittedList;
import dev.isopath.pricing.internal.smile.ImpliedSurface;
import dev.isopath.pricing.internal.smile.LocalFit;
import dev.isopath.pricing.internal.smile.Smile;
import dev.isopath.pricing.market.Asset;
import dev.isopath.pricing.market.Market;
import dev.isopath.pricing.market.ModelChoice;
import dev.isopath.pricing.market.Volatility;
import dev.isopath.pricing.terms.InvalidTermException;
import dev.isopath.pricing.terms.Time;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** Sorts an asset's quotes by expiry and strike, and sets each expiry against its forward. */
public final class Smiles {
    private Smiles() {}

    /** Whether some expiry has different volatilities at different strikes. */
    public static boolean varyByStrike(Volatility volatility, Optional<LocalDate> today) {
        if (!(volatility instanceof Volatility.Quoted quoted)) return false;
        Map<Double, Volatility.Quote> firsts = new HashMap<>();
        for (Volatility.Quote quote : quoted.quotes()) {
            double time = quote.expiry().yearsFrom(today);
            Volatility.Quote first = firsts.computeIfAbsent(time, unseen -> quote);
            boolean differ =
                    first.volatility() != quote.volatility() && !first.strike().equals(quote.strike());
            if (differ && time != 0) return true;
        }
        return false;
    }

    /** The model that an asset is priced under. It is never AUTO. */
    public static ModelChoice model(Asset asset, Optional<LocalDate> today) {
        if (ModelReading.isHeston(asset)) return ModelChoice.HESTON;
        boolean local = asset.model() != ModelChoice.GBM
                && asset.volatility()
                        .filter(quotes -> varyByStrike(quotes, today))
                        .isPresent();
        return local ? ModelChoice.LOCAL_VOL : ModelChoice.GBM;
    }

    /** The smiles of a market's asset without their outliers. It is refused if it has no quotes. */
    public static List<Smile> of(Market market, String name) {
        return surface(market, name).smiles();
    }

    public static ImpliedSurface surface(Market market, String name) {
        Asset asset = market.asset(name);
        return surface(asset, MarketReading.rates(market, asset.currency()), market.date());
    }

    static ImpliedSurface surface(Asset asset, Curve rates, Optional<LocalDate> today) {
        String owner = Quotes.label(asset.name());
        NavigableMap<Double, List<Volatility.Quote>> expiries = new TreeMap<>();
        for (Volatility.Quote quote : quotes(asset)) {
            double time = quote.expiry().yearsFrom(today);
            if (time < 0) {
                throw refusal(
                        owner, "have a quote for " + quote.expiry() + ", which is past: check the valuation date");
            }
            // A quote for today says nothing of the future.
            if (time > 0)
                expiries.computeIfAbsent(time, unseen -> new ArrayList<>()).add(quote);
        }
        if (expiries.isEmpty()) throw refusal(owner, "have no quote after today");
        Curve yield = Curve.of(asset.dividendYield(), today, "dividend_yield", owner);
        List<Smile> smiles = new ArrayList<>();
        expiries.forEach((time, quotes) -> {
            double left = asset.spot();
            double sensitivity = 0;
            for (Quotes.Cash cash : Quotes.dividends(asset, today, time)) {
                double value = cash.amount() * StrictMath.exp(-rates.between(0, cash.time()));
                left -= value;
                sensitivity += value * cash.time();
            }
            Time expiry = quotes.get(0).expiry();
            if (!(left > 0)) {
                throw new InvalidTermException(
                        "spot",
                        "the dividends of " + owner + " up to " + expiry
                                + " are worth more than its spot: check their amounts");
            }
            double forward = left * StrictMath.exp(rates.between(0, time) - yield.between(0, time));
            smiles.add(new Smile(expiry, time, forward, time + sensitivity / left, points(quotes, forward, owner)));
        });
        ImpliedSurface surface = FittedList.of(quotes(asset)).screen(List.copyOf(smiles));
        if (surface.smiles().isEmpty()) throw refusal(owner, "are all 0");
        return surface;
    }

    /** The local volatility of an asset's smiles. It is fitted once for all the trades that share the quotes. */
    public static LocalFit fit(Asset asset, List<Smile> smiles) {
        requireNearTheMoney(asset, smiles);
        return FittedList.of(quotes(asset)).fit(smiles);
    }

    /** Strikes in percent of the spot, or as deltas, would otherwise be fitted as far wings, to no purpose. */
    public static void requireNearTheMoney(Asset asset, List<Smile> smiles) {
        if (smiles.stream().anyMatch(Smile::reachesTheMoney)) return;
        throw refusal(
                Quotes.label(asset.name()),
                "have no strike near its spot of " + Require.text(asset.spot())
                        + ": give strikes as prices, not as deltas or percentages");
    }

    private static List<Volatility.Quote> quotes(Asset asset) {
        if (asset.volatility().orElse(null) instanceof Volatility.Quoted quoted) return quoted.quotes();
        throw new InvalidTermException(
                "volatility",
                "the market has no quotes of " + Quotes.label(asset.name()) + ": add them to the volatilities");
    }

    private static List<Smile.Point> points(List<Volatility.Quote> quotes, double forward, String owner) {
        NavigableMap<Double, Smile.Point> points = new TreeMap<>();
        for (Volatility.Quote quote : quotes) {
            Smile.Point point = new Smile.Point(quote.strike().orElse(forward), quote.volatility(), false);
            Smile.Point earlier = points.put(point.strike(), point);
            if (earlier != null && !earlier.equals(point)) {
                throw refusal(owner, "have two quotes " + place(quote) + ": keep one");
            }
        }
        return List.copyOf(points.values());
    }

    private static String place(Volatility.Quote quote) {
        String strike = quote.strike().isPresent()
                ? "strike " + Require.text(quote.strike().getAsDouble())
                : "the money";
        return "at " + strike + " for " + quote.expiry();
    }

    private static InvalidTermException refusal(String owner, String fault) {
        return new InvalidTermException("volatility", "the volatilities of " + owner + " " + fault);
    }
}
