package dev.isopath.bench;

import dev.isopath.api.Book;
import dev.isopath.api.BookRow;
import dev.isopath.api.MarketData;
import dev.isopath.api.ReadOptions;
import dev.isopath.api.TableSource;
import dev.isopath.pricing.Estimate;
import dev.isopath.pricing.Method;
import dev.isopath.pricing.Pricer;
import dev.isopath.pricing.Settings;
import dev.isopath.pricing.Trade;
import dev.isopath.pricing.Valuation;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How often the 95% interval of one number covers its independent reference, over many seeds.
 *
 * @param book in data/reference
 * @param column with the reference: the price's, or gamma's
 */
record Coverage(String book, String id, String column, String run, Settings settings) {
    /** Student's t with 31 degrees of freedom, for 32 replicates. */
    private static final double HALF_WIDTH = 2.0395;

    private static final Settings FIXED = Settings.DEFAULT.withPaths(2048);

    static final List<Coverage> CASES = List.of(
            price("asian", "headline-asian-12"),
            price("asian", "asian-floating-01"),
            price("asian", "asian-huge-vol-01"),
            new Coverage("asian", "asian-deep-otm-05", "price", "a far strike", FIXED),
            new Coverage("asian", "asian-seasoned-01", "price", "plain", FIXED.withMethod(Method.PLAIN)),
            price("barrier", "headline-up-out-252"),
            price("barrier", "barrier-discrete-rebate-06"),
            new Coverage(
                    "barrier",
                    "barrier-discrete-01",
                    "price",
                    "stopped at tolerance",
                    Settings.DEFAULT.withMethod(Method.SIMULATE)),
            new Coverage("barrier", "barrier-bgk-down-15", "gamma", "near the barrier", FIXED.withGreeks(true)),
            price("touch_digital_lookback", "touch-discrete-10"),
            price("touch_digital_lookback", "lookback-bgk-03"),
            price("basket", "krekel-19"),
            price("basket", "worst_of-05"),
            price("basket", "two-asset-barrier-06"));

    private static Coverage price(String book, String id) {
        return new Coverage(book, id, "price", "2,048 paths", FIXED);
    }

    /** An unresolved run counts too: it is not dropped. */
    double share(int seeds) {
        TableSource source = TableSource.of(Program.ROOT.resolve("data/reference/" + book + ".csv"));
        try (Book rows = Book.open(source, MarketData.none(ReadOptions.DEFAULT), ReadOptions.DEFAULT);
                Pricer pricer = Pricer.withThreads(1)) {
            for (BookRow row : rows) {
                if (!row.id().equals(id)) continue;
                double reference = Double.parseDouble(
                        row.carried().get(rows.carriedColumns().indexOf("reference_" + column)));
                Trade trade = row.trade().orElseThrow();
                long covered = IntStream.range(0, seeds)
                        .parallel()
                        .mapToObj(seed ->
                                estimate(pricer.price(trade.product(), trade.market(), settings.withSeed(seed))))
                        .filter(estimate ->
                                Math.abs(estimate.value() - reference) <= HALF_WIDTH * estimate.standardError())
                        .count();
                return (double) covered / seeds;
            }
        }
        throw new IllegalArgumentException(id);
    }

    private Estimate estimate(Valuation valuation) {
        return valuation
                .greeks()
                .map(greeks -> greeks.gamma().get(0))
                .orElse(new Estimate(valuation.price(), valuation.standardError()));
    }

    @Override
    public String toString() {
        return id + ": " + column + ", " + run;
    }
}
