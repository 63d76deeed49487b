package dev.isopath.api.internal.market;

import dev.isopath.api.InputException;
import dev.isopath.api.internal.table.BadCell;
import dev.isopath.pricing.market.Asset;
import dev.isopath.pricing.market.Market;
import dev.isopath.pricing.market.RateCurve;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Makes a {@link Market} from its tables. Every fault of what was asked for is listed in one {@link InputException}. */
public final class MarketAssembly {
    private MarketAssembly() {}

    public static Market whole(MarketTables tables) {
        return of(tables, tables.underlyings(), tables.currencies());
    }

    public static Market of(MarketTables tables, List<String> underlyings) {
        return of(tables, underlyings, Set.of());
    }

    private static Market of(MarketTables tables, List<String> underlyings, Set<String> moreCurrencies) {
        Set<String> faults = new LinkedHashSet<>();
        List<Listing> listings = new ArrayList<>();
        Map<String, Asset> chosen = new HashMap<>();
        Set<String> currencies = new TreeSet<>(moreCurrencies);
        for (String name : underlyings) {
            attempt(faults, () -> {
                Listing listing = tables.listing(name);
                Asset asset = listing.asset();
                listings.add(listing);
                chosen.put(asset.name(), asset);
                currencies.add(asset.currency());
            });
        }
        Map<String, RateCurve> curves = new HashMap<>();
        for (String currency : currencies) {
            attempt(faults, () -> tables.curve(currency).ifPresent(curve -> curves.put(currency, curve)));
        }
        try {
            Market market = new Market(tables.today(), chosen, curves, tables.correlations(listings));
            if (faults.isEmpty()) return market;
        } catch (BadCell bad) {
            faults.add(bad.reason());
        }
        throw new InputException(String.join("; ", faults));
    }

    private static void attempt(Set<String> faults, Runnable step) {
        try {
            step.run();
        } catch (BadCell bad) {
            faults.add(bad.reason());
        }
    }
}
