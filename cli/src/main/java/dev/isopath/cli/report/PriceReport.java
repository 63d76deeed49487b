package dev.isopath.cli.report;

import dev.isopath.api.PricedRow;
import dev.isopath.api.ResultTable;
import dev.isopath.cli.terminal.Digits;
import dev.isopath.pricing.Estimate;
import dev.isopath.pricing.Settings;
import dev.isopath.pricing.Status;
import dev.isopath.pricing.Total;
import dev.isopath.pricing.Valuation;
import dev.isopath.pricing.terms.Time;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The page of {@code isopath price}. It keeps only what it shows, so a book of any length takes little memory. */
public final class PriceReport {
    private static final int MOST_LISTED = 25;

    private final Map<String, Rankings> byCurrency = new TreeMap<>();
    private final FlaggedTrades failed = new FlaggedTrades();
    private final FlaggedTrades unresolved = new FlaggedTrades();
    private long rows;

    private record PricedTrade(String id, double quantity, Valuation unit) {
        double value() {
            return quantity * unit.price();
        }

        double error() {
            return Math.abs(quantity) * unit.standardError();
        }

        /** For one point of volatility, on every asset. */
        double vega() {
            double vega = unit.greeks().stream()
                    .flatMap(greeks -> greeks.vega().stream())
                    .mapToDouble(Estimate::value)
                    .sum();
            return quantity * vega / 100;
        }

        /** For one calendar day. */
        double theta() {
            return quantity
                    * unit.greeks().map(greeks -> greeks.theta().value()).orElse(0.0)
                    / Time.DAYS_A_YEAR;
        }
    }

    private static final class Rankings {
        final LargestItems<PricedTrade> values = new LargestItems<>(MOST_LISTED, PricedTrade::value);
        final LargestItems<PricedTrade> errors = new LargestItems<>(MOST_LISTED, PricedTrade::error);
        final LargestItems<PricedTrade> vegas = new LargestItems<>(MOST_LISTED, PricedTrade::vega);
        final LargestItems<PricedTrade> thetas = new LargestItems<>(MOST_LISTED, PricedTrade::theta);
    }

    public void add(PricedRow priced) {
        rows++;
        String id = priced.row().id();
        if (!(priced.outcome() instanceof Valuation valuation)) {
            failed.add(id, priced.outcome().message());
            return;
        }
        if (valuation.status() == Status.UNRESOLVED) unresolved.add(id, valuation.message());
        PricedTrade position = new PricedTrade(id, priced.row().quantity().orElseThrow(), valuation);
        Rankings rankings = byCurrency.computeIfAbsent(valuation.currency(), unseen -> new Rankings());
        List.of(rankings.values, rankings.errors, rankings.vegas, rankings.thetas)
                .forEach(leaders -> leaders.add(position));
    }

    public Page page(List<Total> totals, Settings settings, Optional<LocalDate> date) {
        Page page = new Page(ReportText.on("Value of the book", date));
        page.paragraph(ReportText.count(rows, "trade") + ". Settings: "
                + ResultTable.metadata(settings, Optional.empty()).entrySet().stream()
                        .filter(setting -> !setting.getValue().equals("false"))
                        .map(setting -> setting.getKey().replace('_', ' ')
                                + (setting.getValue().equals("true") ? "" : " " + setting.getValue()))
                        .collect(Collectors.joining(", "))
                + ".");
        failed.warn(page, "failed, so totals are incomplete");
        unresolved.warn(page, "missed the tolerance or a sound error bar");
        page.figures(totals.stream().map(PriceReport::figure).toList());
        byCurrency.forEach((currency, rankings) -> addCurrency(page, currency, rankings));
        failed.list(page, "Failed trades");
        unresolved.list(page, "Unresolved trades");
        return page;
    }

    private static Page.Figure figure(Total total) {
        String label = ReportText.in(total.complete() ? "Total" : "Incomplete total", total.currency());
        if (total.trades() == 0) return new Page.Figure(label, "none", "no trade could be priced");
        return ReportText.figure(label, new Estimate(total.value(), total.standardError()));
    }

    private static void addCurrency(Page page, String currency, Rankings rankings) {
        page.heading(ReportText.in("Largest positions", currency) + ": " + rankings.values.share());
        page.charts(Stream.of(
                        rankings.values.chart("Value", ReportText.in("value", currency), PricedTrade::id),
                        rankings.errors.chart("Standard error", ReportText.in("error", currency), PricedTrade::id),
                        rankings.vegas.chart(
                                "Vega", ReportText.in("for a point of volatility", currency), PricedTrade::id),
                        rankings.thetas.chart("Theta", ReportText.in("for a day", currency), PricedTrade::id))
                .flatMap(Optional::stream)
                .toList());
        page.table(
                List.of("id", "status", "quantity", "price", "value", "error of value", "paths", "method", "message"),
                rankings.values.list().stream().map(PriceReport::cells).toList());
    }

    private static List<String> cells(PricedTrade position) {
        Valuation unit = position.unit;
        return List.of(
                position.id,
                ReportText.of(unit.status()),
                ReportText.grouped(Digits.given(position.quantity)),
                ReportText.amount(unit.price(), unit.standardError()),
                ReportText.amount(position.value(), position.error()),
                ReportText.error(position.error()),
                ReportText.count(unit.paths()),
                unit.method(),
                unit.message());
    }
}
