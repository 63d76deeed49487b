package dev.isopath.api.internal.market;

import static dev.isopath.api.internal.market.MarketColumns.DIVIDEND_YIELD;
import static dev.isopath.api.internal.market.MarketColumns.DRIFT;
import static dev.isopath.api.internal.market.MarketColumns.SPOT;
import static dev.isopath.api.internal.market.MarketColumns.VOLATILITY;

import dev.isopath.api.InputException;
import dev.isopath.api.ReadOptions;
import dev.isopath.api.internal.calendar.BusinessDays;
import dev.isopath.api.internal.table.BadCell;
import dev.isopath.api.internal.table.InputColumn;
import dev.isopath.api.internal.table.InputTable;
import dev.isopath.api.internal.table.Words;
import dev.isopath.pricing.calibration.ImpliedVolatility;
import dev.isopath.pricing.market.Asset;
import dev.isopath.pricing.market.Correlations;
import dev.isopath.pricing.market.Dividend;
import dev.isopath.pricing.market.Fixings;
import dev.isopath.pricing.market.Heston;
import dev.isopath.pricing.market.Market;
import dev.isopath.pricing.market.ModelChoice;
import dev.isopath.pricing.market.RateCurve;
import dev.isopath.pricing.market.Volatility;
import dev.isopath.pricing.risk.Conversion;
import dev.isopath.pricing.terms.Time;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A market's tables, read. Asking for something whose rows are bad throws their faults as a {@link BadCell}. */
public final class MarketTables {
    private static final int NAMES_SHOWN = 10;

    private final List<String> notes = new ArrayList<>();
    private final Optional<LocalDate> today;
    private final ModelChoice model;
    private final Map<MarketTable, String> places = new EnumMap<>(MarketTable.class);
    private final Map<String, String> checksums = new TreeMap<>();
    private final RowsByName<AssetTable.Entry> assets;
    private final Set<String> listed;
    private final Names names;
    private final RowsByName<RateCurve> rates;
    private final RowsByName<VolatilityTable.Surface> volatilities;
    private final RowsByName<List<CurveTables.Payment>> dividends;
    private final RowsByName<CloseSeries> fixings;
    private final CorrelationTable correlations;
    private final HolidayTable holidays;

    public MarketTables(Map<MarketTable, InputTable> tables, ReadOptions options) {
        today = options.date();
        model = options.model();
        tables.forEach((kind, table) -> places.put(kind, table.place()));
        tables.forEach((kind, table) -> checksums.put(kind.layout().name(), table.checksum()));
        assets = read(tables.get(MarketTable.ASSETS), AssetTable::read);
        listed = assets.keys();
        Names known = new Names(listed);
        names = known;
        Set<String> currencies = assets.soundValues()
                .flatMap(asset -> Stream.of(asset.currency(), asset.foreignCurrency()))
                .collect(Collectors.toSet());
        rates = read(tables.get(MarketTable.RATES), CurveTables::rates);
        dividends = read(tables.get(MarketTable.DIVIDENDS), table -> CurveTables.dividends(table, known));
        fixings = read(tables.get(MarketTable.FIXINGS), table -> FixingTable.read(table, known, listed));
        correlations = new CorrelationTable(Optional.ofNullable(tables.get(MarketTable.CORRELATIONS)), known);
        holidays = new HolidayTable(Optional.ofNullable(tables.get(MarketTable.HOLIDAYS)));

        Set<String> real = new HashSet<>(fixings.keys());
        real.addAll(correlations.underlyings());
        MisspeltNames.ofCurrencies(rates, currencies, places.getOrDefault(MarketTable.RATES, ""));
        MisspeltNames.ofUnderlyings(dividends, listed, real::contains, places.getOrDefault(MarketTable.DIVIDENDS, ""));
        // Last, since an option chain is read against the forwards that the other tables give.
        volatilities =
                read(tables.get(MarketTable.VOLATILITIES), table -> VolatilityTable.read(table, known, this::forward));
        MisspeltNames.ofUnderlyings(
                volatilities, listed, real::contains, places.getOrDefault(MarketTable.VOLATILITIES, ""));
        volatilities.soundValues().forEach(surface -> notes.addAll(surface.remarks()));
        noteStrayNames();
    }

    /** With no curve, as where each trade has its own rate, the rate is taken as 0. */
    private ImpliedVolatility forward(String underlying, Time expiry) {
        Listing listing = new Listing(underlying, underlying);
        Asset asset = Asset.of(underlying, listing.currency(), listing.spot())
                .withDividendYield(listing.dividendYield())
                .withDividends(listing.dividends());
        Map<String, RateCurve> curve =
                Map.of(asset.currency(), curve(asset.currency()).orElse(RateCurve.ZERO));
        return ImpliedVolatility.at(
                new Market(today, Map.of(underlying, asset), curve, Correlations.NONE), underlying, expiry);
    }

    private void noteStrayNames() {
        List<String> strays = Stream.concat(dividends.keys().stream(), volatilities.keys().stream())
                .filter(name -> !listed.contains(name))
                .distinct()
                .toList();
        if (strays.isEmpty()) return;
        notes.add("dividends or volatilities for names that are not in the assets, so check their spelling: "
                + strays.stream().limit(NAMES_SHOWN).collect(Collectors.joining(", "))
                + (strays.size() > NAMES_SHOWN ? ", ..." : ""));
    }

    private static <T> RowsByName<T> read(@Nullable InputTable table, Function<InputTable, RowsByName<T>> reader) {
        return table == null ? new RowsByName<>() : reader.apply(table);
    }

    public Optional<LocalDate> today() {
        return today;
    }

    /** Each table's checksum, by its name. */
    public Map<String, String> checksums() {
        return Collections.unmodifiableMap(checksums);
    }

    /** Whether there is no market at all. */
    public boolean isEmpty() {
        return places.isEmpty();
    }

    /** The file or sheet of a table, if the market has it. */
    public Optional<String> place(MarketTable table) {
        return Optional.ofNullable(places.get(table));
    }

    public List<String> underlyings() {
        return List.copyOf(listed);
    }

    public List<String> notes() {
        return List.copyOf(notes);
    }

    /** What the tables say of an underlying, which may be nothing. */
    public Listing listing(String name) {
        return new Listing(name, names.key(name));
    }

    /** Empty if the rates table says nothing of the currency. Pence with no curve of their own have the pound's. */
    public Optional<RateCurve> curve(String currency) {
        return rates.get(currency).or(() -> rates.get(Conversion.majorUnit(currency)));
    }

    public RateCurve rates(String currency) {
        return curve(currency).orElseThrow(() -> {
            if (currency.isEmpty()) return new BadCell("there is no rate: give one, or a currency that has a curve");
            return new BadCell("there is no rate for " + Words.quote(currency) + ": add its curve to "
                    + place(MarketTable.RATES).orElse("the market's rates table"));
        });
    }

    /** The days on which all of some calendars, joined by +, are open. */
    public BusinessDays businessDays(String calendars) {
        return holidays.businessDays(calendars);
    }

    /** The days of the holidays table, by calendar. If any is bad, an {@link InputException} lists the faults. */
    public Map<String, List<LocalDate>> holidays() {
        return holidays.all();
    }

    public Correlations correlations(List<Listing> listings) {
        Faults faults = new Faults();
        Correlations sound = correlations(listings, bad -> faults.add(bad.reason()));
        if (!faults.isEmpty()) throw new BadCell(faults.message());
        return sound;
    }

    /** Without the pairs that have a bad cell. */
    public Correlations correlations(List<Listing> listings, Consumer<BadCell> faults) {
        if (listings.size() < 2) return Correlations.NONE;
        return correlations.among(
                listings.stream().map(listing -> listing.key).toList(),
                listings.stream().map(Listing::name).toList(),
                faults);
    }

    public Market wholeMarket() {
        return market(underlyings(), rates.keys());
    }

    public Market market(List<String> underlyings) {
        return market(underlyings, Set.of());
    }

    private Market market(List<String> underlyings, Set<String> moreCurrencies) {
        Set<String> faults = new LinkedHashSet<>();
        List<Listing> listings = new ArrayList<>();
        Map<String, Asset> chosen = new HashMap<>();
        Set<String> currencies = new TreeSet<>(moreCurrencies);
        for (String name : underlyings) {
            attempt(faults, () -> {
                Listing listing = listing(name);
                Asset asset = listing.asset();
                listings.add(listing);
                chosen.put(asset.name(), asset);
                currencies.add(asset.currency());
            });
        }
        Map<String, RateCurve> curves = new HashMap<>();
        for (String currency : currencies) {
            attempt(faults, () -> curve(currency).ifPresent(curve -> curves.put(currency, curve)));
        }
        try {
            Market market = new Market(today, chosen, curves, correlations(listings));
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

    /** One underlying across the tables. Each part is asked for alone, so that one that is overridden cannot fail. */
    public final class Listing {
        private final String typed;
        private final String key;

        private Listing(String typed, String key) {
            this.typed = typed;
            this.key = key;
        }

        /** Whether the assets table has it. */
        public boolean isListed() {
            return listed.contains(key);
        }

        public String name() {
            return isListed() ? key : typed;
        }

        public String currency() {
            return assets.get(key).map(AssetTable.Entry::currency).orElse("");
        }

        public double spot() {
            return number(SPOT).orElseThrow(() -> lacks("spot"));
        }

        public Optional<Volatility> volatility() {
            return volatilities
                    .get(key)
                    .map(VolatilityTable.Surface::volatility)
                    .or(() -> number(VOLATILITY).map(Volatility::flat));
        }

        /** What a user should know of how its volatilities were read. */
        public List<String> volatilityRemarks() {
            return volatilities.get(key).map(VolatilityTable.Surface::remarks).orElse(List.of());
        }

        /** The names in its calendar cell, or "". */
        public String calendar() {
            return assets.get(key).map(AssetTable.Entry::calendar).orElse("");
        }

        /** The days on which it is fixed, unless a trade names a calendar of its own. */
        public BusinessDays businessDays() {
            AssetTable.Entry entry = assets.get(key).orElse(null);
            if (entry == null || entry.calendar().isEmpty()) return BusinessDays.WEEKDAYS;
            try {
                return holidays.businessDays(entry.calendar());
            } catch (BadCell bad) {
                throw new BadCell(entry.location() + ": " + bad.reason());
            }
        }

        /** The currency that it is the price of, or "" if it is no exchange rate. */
        public String foreignCurrency() {
            return assets.get(key).map(AssetTable.Entry::foreignCurrency).orElse("");
        }

        public RateCurve dividendYield() {
            String foreign = foreignCurrency();
            if (!foreign.isEmpty()) return rates(foreign);
            return number(DIVIDEND_YIELD).map(RateCurve::flat).orElse(RateCurve.ZERO);
        }

        public List<Dividend> dividends() {
            List<CurveTables.Payment> payments = dividends.get(key).orElse(List.of());
            String own = payments.isEmpty() ? "" : currency();
            for (CurveTables.Payment payment : payments) {
                if (!payment.currency().isEmpty()
                        && !own.isEmpty()
                        && !payment.currency().equals(own)) {
                    throw new BadCell(payment.location() + ": the dividend is in " + payment.currency()
                            + " and the share in " + own + ": convert the amount");
                }
            }
            return payments.stream().map(CurveTables.Payment::dividend).toList();
        }

        /** Its fixings, which must be in the units of the spot that the trade uses. */
        public Fixings fixings(Asset asset) {
            return fixings.get(key)
                    .map(closes -> FixingTable.inUnitsOf(asset, foreignCurrency(), closes))
                    .orElse(Fixings.NONE);
        }

        /** The fault of having no value for something that a trade needs. */
        public BadCell lacks(String what) {
            String where = assets.get(key)
                    .map(AssetTable.Entry::location)
                    .orElse(place(MarketTable.ASSETS).orElse("the market's assets table"));
            if (isListed()) return new BadCell(Words.quote(name()) + " has no " + what + ": add it at " + where);
            return BadCell.of(typed, "is not in " + where + ": check the name, or add it there");
        }

        /** With no history. Real-world paths read the drift, and can do without a foreign curve. */
        public Asset forScenarios(boolean realWorld) {
            if (!realWorld) return asset(dividendYield(), Fixings.NONE);
            boolean lacksCurve =
                    !foreignCurrency().isEmpty() && curve(foreignCurrency()).isEmpty();
            return withDrift(asset(lacksCurve ? RateCurve.ZERO : dividendYield(), Fixings.NONE));
        }

        private Asset asset() {
            Asset asset = asset(dividendYield(), Fixings.NONE);
            return withDrift(asset.withFixings(fixings(asset)));
        }

        private Asset withDrift(Asset asset) {
            return number(DRIFT).map(asset::withDrift).orElse(asset);
        }

        private Asset asset(RateCurve carry, Fixings history) {
            return new Asset(
                    name(),
                    currency(),
                    spot(),
                    volatility(),
                    carry,
                    dividends(),
                    history,
                    OptionalDouble.empty(),
                    heston(model == ModelChoice.HESTON
                            || (model == ModelChoice.AUTO && volatility().isEmpty())),
                    model);
        }

        /** Its Heston parameters, if it has any. Missing or bad ones are a fault only where they would be used. */
        public Optional<Heston> heston(boolean used) {
            try {
                if (HestonCells.COLUMNS.stream()
                        .allMatch(column -> number(column).isEmpty())) return Optional.empty();
                return Optional.of(HestonCells.of(column -> number(column).orElseThrow(() -> lacks(column.name()))));
            } catch (BadCell bad) {
                if (used) throw bad;
                return Optional.empty();
            }
        }

        /** One cell of its row in the assets table. */
        public Optional<Double> number(InputColumn column) {
            return assets.get(key).flatMap(entry -> entry.number(column));
        }
    }
}
