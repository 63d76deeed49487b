package dev.isopath.cli.report;

import dev.isopath.api.check.CheckResult;
import dev.isopath.cli.terminal.CheckTable;
import dev.isopath.cli.terminal.Digits;
import dev.isopath.engine.normal.BoxMuller;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** The page of {@code isopath check}. */
public final class CheckReport {
    private CheckReport() {}

    public static Page of(CheckResult result) {
        List<String> summary = CheckTable.summary(result);
        Page page = new Page("Check of the normal sampler " + result.candidate().label());
        if (result.passed()) page.paragraph(summary.get(0));
        else page.warning(summary.get(0));
        summary.stream().skip(1).forEach(page::paragraph);
        return page.charts(List.of(
                        histogram(result.histogram()),
                        quantiles(result.quantiles()),
                        pairs(result.pairs()),
                        tails(result.tails())))
                .heading("Tests")
                .table(
                        CheckTable.HEADINGS,
                        result.findings().stream().map(CheckTable::cells).toList(),
                        row -> row.contains("FAIL"))
                .heading("Tail counts")
                .table(
                        List.of("beyond, in deviations", "counted", "expected", "standard deviation"),
                        result.tails().stream()
                                .map(tail -> tailCells(tail, result.count()))
                                .toList());
    }

    private static Chart histogram(List<CheckResult.Bin> bins) {
        double[] centres = column(bins, CheckResult.Bin::centre);
        return new Chart("Histogram", "value", "density")
                .bars("sample", centres, column(bins, CheckResult.Bin::density))
                .line("normal", centres, column(bins, CheckResult.Bin::expected))
                .xRange(-5, 5);
    }

    private static Chart quantiles(List<CheckResult.Quantile> quantiles) {
        double[] ends = {-6, 6};
        return new Chart("Q-Q plot", "normal quantile", "sample quantile")
                .points(
                        "sample",
                        column(quantiles, CheckResult.Quantile::normal),
                        column(quantiles, CheckResult.Quantile::sample))
                .line("normal", ends, ends);
    }

    private static Chart pairs(List<BoxMuller.Pair> pairs) {
        return new Chart("The first " + pairs.size() + " pairs", "first", "second")
                .points("pair", column(pairs, BoxMuller.Pair::first), column(pairs, BoxMuller.Pair::second))
                .xRange(-6, 6)
                .yRange(-4, 4);
    }

    private static Chart tails(List<CheckResult.Tail> tails) {
        List<CheckResult.Tail> seen =
                tails.stream().filter(tail -> tail.count() > 0).toList();
        return new Chart("Tail counts", "standard deviations", "values beyond")
                .points("sample", column(seen, CheckResult.Tail::deviations), column(seen, tail ->
                        (double) tail.count()))
                .line("normal", column(tails, CheckResult.Tail::deviations), column(tails, CheckResult.Tail::expected))
                .logarithmic();
    }

    private static List<String> tailCells(CheckResult.Tail tail, long count) {
        double standardDeviation = Math.sqrt(tail.expected() * (1 - tail.expected() / count));
        return List.of(
                Integer.toString(tail.deviations()),
                Long.toString(tail.count()),
                Digits.value(tail.expected(), standardDeviation),
                Digits.error(standardDeviation));
    }

    private static <T> double[] column(List<T> rows, ToDoubleFunction<T> value) {
        return rows.stream().mapToDouble(value).toArray();
    }
}
