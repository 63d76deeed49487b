package dev.isopath.api.internal.book;

import static dev.isopath.api.internal.book.BookColumns.BARRIER_ASSET;
import static dev.isopath.api.internal.book.BookColumns.BASKET;
import static dev.isopath.api.internal.book.BookColumns.WEIGHTS;
import static dev.isopath.api.internal.market.MarketColumns.CALENDAR;
import static dev.isopath.api.internal.market.MarketColumns.CORRELATION;
import static dev.isopath.api.internal.market.MarketColumns.CURRENCY;
import static dev.isopath.api.internal.market.MarketColumns.DIVIDEND_YIELD;
import static dev.isopath.api.internal.market.MarketColumns.RATE;
import static dev.isopath.api.internal.market.MarketColumns.SPOT;
import static dev.isopath.api.internal.market.MarketColumns.UNDERLYING;
import static dev.isopath.api.internal.market.MarketColumns.VOLATILITY;

import dev.isopath.api.internal.calendar.BusinessDays;
import dev.isopath.api.internal.market.BareRates;
import dev.isopath.api.internal.market.MarketTables;
import dev.isopath.api.internal.market.MarketTables.Listing;
import dev.isopath.api.internal.market.Names;
import dev.isopath.api.internal.table.BadCell;
import dev.isopath.api.internal.table.Choices;
import dev.isopath.api.internal.table.InputColumn;
import dev.isopath.api.internal.table.NumberKind;
import dev.isopath.api.internal.table.Row;
import dev.isopath.api.internal.table.Words;
import dev.isopath.pricing.market.Asset;
import dev.isopath.pricing.market.Correlations;
import dev.isopath.pricing.market.Dividend;
import dev.isopath.pricing.market.Fixings;
import dev.isopath.pricing.market.Heston;
import dev.isopath.pricing.market.Market;
import dev.isopath.pricing.market.ModelChoice;
import dev.isopath.pricing.market.RateCurve;
import dev.isopath.pricing.market.Volatility;
import dev.isopath.pricing.payoff.Underlying;
import dev.isopath.pricing.terms.Limits;
import dev.isopath.pricing.terms.Remedy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** What a row's trade is written on, and a market of just that. A cell in the row wins over the market's tables. */
final class RowAssets {
    private static final Choices<Underlying.Kind> BASKETS = Choices.of(
                    Underlying.Kind.SUM, "sum weighted_sum arithmetic")
            .or(Underlying.Kind.GEOMETRIC, "geometric")
            .or(Underlying.Kind.BEST_OF, "best_of best max")
            .or(Underlying.Kind.WORST_OF, "worst_of worst min");

    private final Row row;
    private final MarketTables tables;

    /** The members, and after them any other asset that the barrier monitors. */
    private final List<String> names = new ArrayList<>();

    /** One a name, or none if the row is self-contained. */
    private final List<Listing> listings = new ArrayList<>();

    private final int members;
    private final Underlying.Kind kind;
    private final List<Double> weights;
    private final Optional<String> barrierAsset;
    private final List<Asset> assets = new ArrayList<>();
    private final Map<String, RateCurve> rates = new HashMap<>();
    private final Set<String> currencies = new TreeSet<>();
    private final List<String> remarks = new ArrayList<>();
    private Correlations correlations = Correlations.NONE;

    RowAssets(Row row, MarketTables tables, Optional<ProductKind> product, ModelChoice modelOfRun) {
        this.row = row;
        this.tables = tables;
        readNames();
        members = names.size();
        kind = basket(product.equals(Optional.of(ProductKind.AUTOCALLABLE)));
        weights = row.numbers(WEIGHTS, NumberKind.RATIO);
        if (!weights.isEmpty() && members > 0 && weights.size() != members) refuseLength(WEIGHTS, weights.size());
        barrierAsset = members > 0 && row.has(BARRIER_ASSET) ? readBarrierAsset() : Optional.empty();
        readAssets(new RowModel(row, modelOfRun, names.size()));
        readRates();
        readCorrelations();
    }

    List<String> names() {
        return List.copyOf(names);
    }

    List<String> members() {
        return List.copyOf(names.subList(0, members));
    }

    Underlying underlying() {
        return weights.isEmpty() ? Underlying.basket(kind, members()) : Underlying.basket(kind, members(), weights);
    }

    Underlying monitored() {
        return barrierAsset.map(Underlying::of).orElseGet(this::underlying);
    }

    List<Double> spots() {
        return assets.stream().map(Asset::spot).toList();
    }

    /** The levels that make sense: only a spread can be 0 or less. */
    NumberKind prices(NumberKind usual) {
        return !row.isSound(WEIGHTS) || weights.stream().anyMatch(weight -> weight < 0) ? NumberKind.AMOUNT : usual;
    }

    Optional<String> currency() {
        return currencies.size() == 1 ? currencies.stream().findFirst() : Optional.empty();
    }

    /** What a user should know of how the market's data was read. */
    List<String> remarks() {
        return List.copyOf(remarks);
    }

    /** Those of the row's calendar, or else the days on which all of its assets are fixed. */
    BusinessDays businessDays() {
        if (row.has(CALENDAR)) return tables.businessDays(row.text(CALENDAR));
        return listings.stream().map(Listing::businessDays).reduce(BusinessDays.WEEKDAYS, BusinessDays::and);
    }

    boolean inMarket() {
        return !listings.isEmpty() && listings.stream().allMatch(Listing::isListed);
    }

    /** The trade's market, if the row is still sound. */
    Optional<Market> market(boolean withHistory) {
        if (!row.isSound()) return Optional.empty();
        Map<String, Asset> byName = new HashMap<>();
        for (int i = 0; i < assets.size(); i++) {
            Asset asset = assets.get(i);
            Optional<Fixings> history =
                    withHistory ? ask(i, UNDERLYING, listing -> listing.fixings(asset)) : Optional.empty();
            byName.put(names.get(i), asset.withFixings(history.orElse(Fixings.NONE)));
        }
        return Optional.of(new Market(tables.today(), byName, rates, correlations));
    }

    /** Leaves no names if they cannot be told. Unnamed assets get fixed ones, since random streams are keyed by name. */
    private void readNames() {
        // NA is a ticker as well as a mark for nothing.
        boolean named = row.has(UNDERLYING) || row.text(UNDERLYING).equals("NA");
        List<String> typed = named && !row.has(UNDERLYING) ? List.of("NA") : row.items(UNDERLYING);
        int count = named ? typed.size() : Math.max(1, row.items(SPOT).size());
        if (count > Limits.ASSETS) {
            row.fault(named ? UNDERLYING : SPOT, "there are " + count + " assets, over the limit of " + Limits.ASSETS);
        } else if (!named) {
            for (int i = 1; i <= count; i++) names.add(count == 1 ? "" : Integer.toString(i));
        } else if (typed.contains("")) {
            row.refuse(UNDERLYING, "has a blank in its list: name every member");
        } else {
            attempt(UNDERLYING, () -> typed.stream().map(tables::listing).toList())
                    .ifPresent(listings::addAll);
            listings.forEach(listing -> names.add(listing.name()));
            long distinct = listings.stream()
                    .map(listing -> listing.isListed() ? listing.name() : Names.fold(listing.name()))
                    .distinct()
                    .count();
            if (distinct < names.size()) row.refuse(UNDERLYING, "names an asset twice: list it once");
        }
    }

    private Underlying.Kind basket(boolean note) {
        Optional<Underlying.Kind> given = row.choice(BASKET, BASKETS);
        if (note) {
            if (given.orElse(Underlying.Kind.WORST_OF) != Underlying.Kind.WORST_OF) {
                row.refuse(BASKET, "is not priced: an autocallable is on the worst_of its underlyings");
            }
            row.refuse(WEIGHTS, "is no term of an autocallable, which compares each asset with its initial_level");
        } else if (members > 1 || row.has(WEIGHTS)) {
            row.require(BASKET, "several assets or a weight need a basket: write " + BASKETS.offer());
        }
        return given.orElse(Underlying.Kind.SINGLE);
    }

    private Optional<String> readBarrierAsset() {
        String typed = row.text(BARRIER_ASSET);
        Optional<Listing> listing =
                listings.isEmpty() ? Optional.empty() : attempt(BARRIER_ASSET, () -> tables.listing(typed));
        for (String name : names) {
            boolean listed = listing.filter(Listing::isListed).isPresent();
            if (listed ? name.equals(listing.get().name()) : name.equalsIgnoreCase(typed)) return Optional.of(name);
        }
        if (listing.filter(Listing::isListed).isPresent()) {
            listings.add(listing.get());
            names.add(listing.get().name());
            return Optional.of(listing.get().name());
        }
        if (!row.isNumber(BARRIER_ASSET)) {
            row.refuse(BARRIER_ASSET, "is neither a member nor in the market: give its name, or its position from 1");
        }
        OptionalInt position = row.count(BARRIER_ASSET, 1, members);
        return position.isPresent() ? Optional.of(names.get(position.getAsInt() - 1)) : Optional.empty();
    }

    private void readAssets(RowModel model) {
        List<OptionalDouble> spots = overrides(SPOT, NumberKind.POSITIVE_AMOUNT, false);
        List<OptionalDouble> volatilities = overrides(VOLATILITY, NumberKind.VOLATILITY, true);
        List<OptionalDouble> yields = overrides(DIVIDEND_YIELD, NumberKind.RATE, true);
        if (listings.isEmpty()) row.refuseUnknown(DIVIDEND_YIELD, "give the yield, or 0 if there is none");
        if (row.items(CURRENCY).size() > 1) row.refuse(CURRENCY, "is a list: a trade and its assets have one currency");
        for (int i = 0; i < names.size(); i++) {
            if (isUnknown(i) && spots.get(i).isEmpty() && row.isSound(SPOT)) {
                String fault = tables.isEmpty()
                        ? Words.quote(names.get(i)) + " has no market data: " + Remedy.GIVE_MARKET.text()
                                + ", or give spot, rate and volatility"
                        : listings.get(i).lacks("spot").reason();
                row.fault(UNDERLYING, fault);
                continue;
            }
            String currency = currency(i);
            Optional<Double> spot = boxed(spots.get(i));
            if (spot.isEmpty()) spot = needed(i, SPOT, Listing::spot);
            Optional<Volatility> volatility = boxed(volatilities.get(i)).map(Volatility::flat);
            if (volatility.isEmpty() && !model.isHeston()) {
                // A trade that is fully fixed needs none, so it is for the pricer to miss it.
                volatility = needed(i, VOLATILITY, Listing::volatility).flatMap(found -> found);
                ask(i, VOLATILITY, Listing::volatilityRemarks).ifPresent(remarks::addAll);
            }
            Optional<RateCurve> carry = boxed(yields.get(i)).map(RateCurve::flat);
            if (carry.isEmpty()) carry = ask(i, DIVIDEND_YIELD, Listing::dividendYield);
            List<Dividend> dividends = ask(i, UNDERLYING, Listing::dividends).orElse(List.of());
            if (spot.isEmpty()) continue;
            assets.add(new Asset(
                    names.get(i),
                    currency,
                    spot.get(),
                    volatility,
                    carry.orElse(RateCurve.ZERO),
                    dividends,
                    Fixings.NONE,
                    OptionalDouble.empty(),
                    heston(i, model, volatility.isEmpty()),
                    model.choice()));
        }
        if (currencies.isEmpty() && row.has(CURRENCY)) currencies.add(Names.currency(row.text(CURRENCY)));
    }

    /** With no model named, an asset that has no volatility falls back on the market's parameters. */
    private Optional<Heston> heston(int asset, RowModel model, boolean lacksVolatility) {
        if (model.isHeston()) {
            return model.heston(column ->
                    ask(asset, column, listing -> listing.number(column)).flatMap(cell -> cell));
        }
        if (model.choice() != ModelChoice.AUTO || !lacksVolatility) return Optional.empty();
        return ask(asset, UNDERLYING, listing -> listing.heston(true)).flatMap(found -> found);
    }

    private boolean isUnknown(int asset) {
        return !listings.isEmpty() && !listings.get(asset).isListed();
    }

    /** Relabelling an asset's currency would price a quanto as if it were none, whoever gives the spot. */
    private String currency(int asset) {
        Optional<String> listed = ask(asset, UNDERLYING, Listing::currency);
        String currency = row.has(CURRENCY) ? Names.currency(row.text(CURRENCY)) : listed.orElse("");
        String quoted = listed.filter(known -> !known.isEmpty())
                .or(() -> row.has(CURRENCY) ? Names.quoteCurrency(names.get(asset)) : Optional.empty())
                .orElse(currency);
        if (!quoted.equals(currency)) {
            row.refuse(
                    CURRENCY,
                    "is not the currency of " + names.get(asset) + ", which is " + quoted
                            + ", and quantos are not priced: write " + quoted + " or clear the cell");
        }
        if (listings.isEmpty() || listed.isPresent() || row.has(CURRENCY)) currencies.add(currency);
        return currency;
    }

    /** One value an asset, where the row gives it. */
    private List<OptionalDouble> overrides(InputColumn column, NumberKind measure, boolean oneServesAll) {
        List<OptionalDouble> given = new ArrayList<>(row.sparseNumbers(column, measure));
        boolean endsBlank = row.text(column).endsWith(";") || row.text(column).endsWith("|");
        if (given.size() == 1 && oneServesAll && !endsBlank) {
            given.addAll(Collections.nCopies(Math.max(0, members - 1), given.get(0)));
        } else if (!given.isEmpty() && members > 0 && given.size() != members && given.size() != names.size()) {
            if (!endsBlank || given.size() != members - 1) refuseLength(column, given.size());
        }
        while (given.size() < names.size()) given.add(OptionalDouble.empty());
        return given;
    }

    private void refuseLength(InputColumn column, int length) {
        row.refuse(column, "has " + length + " values for " + members + " assets: give one an asset, separated by ;");
    }

    private void readRates() {
        OptionalDouble flat = BareRates.read(row, RATE, currency().orElse(""), false);
        if (currencies.size() > 1) {
            row.fault(
                    UNDERLYING,
                    "the assets are in different currencies ("
                            + currencies.stream().map(Words::quote).collect(Collectors.joining(", "))
                            + "), and quantos are not priced: use assets of one currency");
            return;
        }
        for (String currency : currencies) {
            if (flat.isPresent()) rates.put(currency, RateCurve.flat(flat.getAsDouble()));
            else if (tables.isEmpty())
                row.require(RATE, "give the rate, such as 0.05 or 5%, or " + Remedy.GIVE_MARKET.text());
            else attempt(RATE, () -> tables.rates(currency)).ifPresent(curve -> rates.put(currency, curve));
        }
    }

    private void readCorrelations() {
        List<Double> given = row.numbers(CORRELATION, NumberKind.CORRELATION);
        int pairs = names.size() * (names.size() - 1) / 2;
        if (names.size() == 1) {
            row.refuse(CORRELATION, "needs two assets or more: clear the cell");
        } else if (!row.has(CORRELATION) && pairs > 0) {
            if (listings.isEmpty()) row.require(CORRELATION, "give one number, or the upper triangle row by row");
            else
                correlations = attempt(CORRELATION, () -> tables.correlations(listings))
                        .orElse(Correlations.NONE);
        } else if (given.size() == 1) {
            correlations = Correlations.constant(Math.max(-1, Math.min(1, given.get(0))));
        } else if (given.size() == pairs && row.isSound(UNDERLYING)) {
            Correlations.Builder builder = Correlations.builder();
            Iterator<Double> next = given.iterator();
            for (int i = 0; i < names.size(); i++) {
                for (int j = i + 1; j < names.size(); j++) builder.pair(names.get(i), names.get(j), next.next());
            }
            correlations = builder.build();
        } else if (pairs > 0 && given.size() != pairs) {
            row.refuse(
                    CORRELATION,
                    "has " + given.size() + " values: give one, or the " + pairs + " of the upper triangle row by row");
        }
    }

    /** Something that the market must supply, since the row does not. */
    private <T> Optional<T> needed(int asset, InputColumn column, Function<Listing, T> part) {
        if (!listings.isEmpty() && !tables.isEmpty()) return ask(asset, column, part);
        String remedy = "give the " + column + (names.size() > 1 ? " of every asset" : "")
                + ", or name an underlying and " + Remedy.GIVE_MARKET.text();
        if (row.require(column, remedy)) row.refuse(column, "has a blank in its list: " + remedy);
        return Optional.empty();
    }

    private <T> Optional<T> ask(int asset, InputColumn column, Function<Listing, T> part) {
        return listings.isEmpty() ? Optional.empty() : attempt(column, () -> part.apply(listings.get(asset)));
    }

    /** A fault of the market is the row's too, and is told once however many of the row's terms it spoils. */
    private <T> Optional<T> attempt(InputColumn column, Supplier<T> lookup) {
        try {
            return Optional.of(lookup.get());
        } catch (BadCell bad) {
            boolean told = row.problems().stream()
                    .anyMatch(problem -> problem.message().equals(bad.reason()));
            if (!told) row.fault(column, bad.reason());
            return Optional.empty();
        }
    }

    private static Optional<Double> boxed(OptionalDouble value) {
        return value.isPresent() ? Optional.of(value.getAsDouble()) : Optional.empty();
    }
}
