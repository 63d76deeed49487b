package dev.isopath.pricing.internal.market;

import dev.isopath.pricing.internal.smile.ImpliedSurface;
import dev.isopath.pricing.internal.smile.LocalFit;
import dev.isopath.pricing.internal.smile.Smile;
import dev.isopath.pricing.internal.smile.SurfaceCache;
import dev.isopath.pricing.internal.text.NumberText;
import dev.isopath.pricing.market.Asset;
import dev.isopath.pricing.market.Market;
import dev.isopath.pricing.market.ModelChoice;
import dev.isopath.pricing.market.Volatility;
import dev.isopath.pricing.terms.InvalidTermException;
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

    /** Whether some expiry of an asset has different volatilities at different strikes. */
    public static boolean hasSmile(Asset asset, Optional<LocalDate> today) {
        if (!(asset.volatility().orElse(null) instanceof Volatility.Quoted quoted)) return false;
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
        boolean local = asset.model() != ModelChoice.GBM && hasSmile(asset, today);
        return local ? ModelChoice.LOCAL_VOL : ModelChoice.GBM;
    }

    /** The smiles of a market's asset, and their outliers. It is refused if it has no quotes. */
    public static ImpliedSurface surface(Market market, String name, SurfaceCache surfaces) {
        Asset asset = market.asset(name);
        return surface(asset, Curve.ofCurrency(market, asset.currency()), market.date(), surfaces);
    }

    static ImpliedSurface surface(Asset asset, Curve rates, Optional<LocalDate> today, SurfaceCache surfaces) {
        String owner = AssetModel.label(asset.name());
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
        ForwardCurve forwards = ForwardCurve.of(asset, today, rates, 0, false);
        ForwardCurve dividends = ForwardCurve.of(asset, today, rates, 0, true);
        forwards.requirePositive(expiries.lastKey(), owner);
        List<Smile> smiles = new ArrayList<>();
        expiries.forEach((time, quotes) -> {
            double forward = forwards.forward(time);
            smiles.add(new Smile(
                    quotes.get(0).expiry(),
                    time,
                    forward,
                    dividends.cashToCome(time, false),
                    points(quotes, forward, owner)));
        });
        ImpliedSurface surface = surfaces.screen(List.copyOf(smiles));
        if (surface.smiles().isEmpty()) throw refusal(owner, "are all 0");
        return surface;
    }

    /** The local volatility of an asset's smiles. It is fitted once for all the trades that share the quotes. */
    public static LocalFit fit(Asset asset, List<Smile> smiles, SurfaceCache surfaces) {
        requireNearTheMoney(asset, smiles);
        return surfaces.fit(smiles);
    }

    /** Strikes in percent of the spot, or as deltas, would otherwise be fitted as far wings, to no purpose. */
    public static void requireNearTheMoney(Asset asset, List<Smile> smiles) {
        if (smiles.stream().anyMatch(Smile::reachesTheMoney)) return;
        throw refusal(
                AssetModel.label(asset.name()),
                "have no strike near its spot of " + NumberText.of(asset.spot())
                        + ": give strikes as prices, not as deltas or percentages");
    }

    private static List<Volatility.Quote> quotes(Asset asset) {
        if (asset.volatility().orElse(null) instanceof Volatility.Quoted quoted) return quoted.quotes();
        throw new InvalidTermException(
                "volatility",
                "the market has no quotes of " + AssetModel.label(asset.name()) + ": add them to the volatilities");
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
                ? "strike " + NumberText.of(quote.strike().getAsDouble())
                : "the money";
        return "at " + strike + " for " + quote.expiry();
    }

    private static InvalidTermException refusal(String owner, String fault) {
        return new InvalidTermException("volatility", "the volatilities of " + owner + " " + fault);
    }
}
