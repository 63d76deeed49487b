package dev.isopath.api;

import dev.isopath.pricing.Failure;
import dev.isopath.pricing.Monitor;
import dev.isopath.pricing.Pricer;
import dev.isopath.pricing.Settings;
import dev.isopath.pricing.Trade;
import dev.isopath.pricing.Valuation;
import dev.isopath.pricing.market.Market;
import dev.isopath.pricing.payoff.Product;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Books and markets from text, for tests. */
final class Inputs {
    static final Path ROOT = Path.of(System.getProperty("isopath.root"));
    static final ReadOptions DATED = ReadOptions.on(LocalDate.of(2025, 1, 2));

    /** A sound one-year call, as cells that a test overrides. */
    private static final String CALL =
            "product=european option_type=call strike=100 expiry=1 spot=100 rate=0.05 volatility=0.2";

    private Inputs() {}

    static TableSource text(String name, String text) {
        return bytes(name, text.getBytes(StandardCharsets.UTF_8));
    }

    static TableSource bytes(String name, byte[] bytes) {
        return TableSource.of(new ByteArrayInputStream(bytes), name);
    }

    /** A market from pairs of a table's name and its text. */
    static MarketData market(String... tables) {
        Map<String, TableSource> sources = new HashMap<>();
        for (int i = 0; i < tables.length; i += 2) sources.put(tables[i], text(tables[i] + ".csv", tables[i + 1]));
        return MarketData.of(sources, DATED);
    }

    static List<BookRow> rows(TableSource source, MarketData market, ReadOptions options) {
        List<BookRow> rows = new ArrayList<>();
        try (Book book = Book.open(source, market, options)) {
            book.forEach(rows::add);
        }
        return rows;
    }

    static List<BookRow> rows(TableSource source) {
        return rows(source, MarketData.none(DATED), DATED);
    }

    static List<BookRow> rows(String text) {
        return rows(text("book.csv", text));
    }

    /** The call, with cells changed or added: {@code "strike=90 side=short"}. A ~ stands for a space. */
    static BookRow row(String changes) {
        return row(changes, DATED);
    }

    static BookRow row(String changes, ReadOptions options) {
        return rows(call(changes), MarketData.none(options), options).get(0);
    }

    /** The call with its market data left to a market. */
    static BookRow row(String changes, MarketData market) {
        return rows(call("spot= rate= volatility= " + changes), market, DATED).get(0);
    }

    static TableSource call(String changes) {
        Map<String, String> cells = new LinkedHashMap<>();
        for (String cell :
                (CALL + " " + changes).strip().replaceAll("\\s+", " ").split(" ", -1)) {
            int equals = cell.indexOf('=');
            cells.put(cell.substring(0, equals), '"' + cell.substring(equals + 1) + '"');
        }
        String text = String.join(",", cells.keySet()) + "\n" + String.join(",", cells.values());
        return text("book.csv", text.replace('~', ' '));
    }

    static Trade trade(BookRow row) {
        return row.trade().orElseThrow(() -> new AssertionError(message(row)));
    }

    static Product product(String changes) {
        return trade(row(changes)).product();
    }

    static String message(BookRow row) {
        return row.failure().map(Failure::message).orElse("no fault");
    }

    /** All that decides the rows' results, in a form that can be compared. */
    static List<Object> content(List<BookRow> rows) {
        List<Object> content = new ArrayList<>();
        for (BookRow row : rows) {
            Trade trade = trade(row);
            Market market = trade.market();
            content.add(List.of(trade.id(), trade.product(), trade.quantity(), market.assets(), market.rates()));
            Set<String> names = new TreeSet<>(market.assets().keySet());
            for (String first : names) {
                for (String second : names) content.add(market.correlations().between(first, second));
            }
        }
        return content;
    }

    static List<PricedRow> price(TableSource source, MarketData market, ReadOptions options, Settings settings) {
        List<PricedRow> results = new ArrayList<>();
        try (Book book = Book.open(source, market, options);
                Pricer pricer = Pricer.create()) {
            BookPricer.price(book, pricer, settings, Monitor.NONE, results::add);
        }
        return results;
    }

    static Valuation valuation(PricedRow priced) {
        if (priced.outcome() instanceof Valuation valuation) return valuation;
        throw new AssertionError(priced.outcome().message());
    }
}
