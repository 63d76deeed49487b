package dev.isopath.cli.terminal;

import dev.isopath.api.risk.RiskTables;
import dev.isopath.pricing.Estimate;
import dev.isopath.pricing.risk.ExposureProfile;
import dev.isopath.pricing.risk.ExposureResult;
import dev.isopath.pricing.risk.RiskResult;
import dev.isopath.pricing.risk.RiskRow;
import dev.isopath.pricing.risk.StressRow;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/** The results of {@code risk}, {@code exposure} and {@code stress} for reading. */
public final class RiskText {
    /** The digits of an amount whose own error is not reported. */
    private static final int DIGITS = 6;

    private RiskText() {}

    public static TextTable of(RiskResult result) {
        TextTable table =
                new TextTable().text("id").text("status").text("currency").number("value");
        table.number("var")
                .number("error")
                .number("es")
                .number("error")
                .number("es_contribution")
                .number("error")
                .text("message");
        List<RiskRow> rows = new ArrayList<>(result.trades());
        result.totals().forEach(total -> rows.add(total.row()));
        for (RiskRow row : rows) {
            List<String> cells = new ArrayList<>(List.of(row.id(), RiskTables.label(row.status()), row.currency()));
            row.figures().ifPresent(figures -> {
                cells.add(Digits.significant(figures.value(), DIGITS));
                add(cells, figures.valueAtRisk());
                add(cells, figures.expectedShortfall());
                figures.shortfallContribution().ifPresent(share -> add(cells, share));
            });
            table.add(ending(cells, 10, row.message()));
        }
        return table;
    }

    /** A set's status and message are on its first line alone. */
    public static TextTable of(ExposureResult result) {
        TextTable table = new TextTable()
                .text("netting_set")
                .text("status")
                .text("currency")
                .text("date")
                .number("time");
        table.number("ee")
                .number("error")
                .number("discounted_ee")
                .number("error")
                .number("ene")
                .number("error")
                .number("pfe")
                .number("error");
        table.text("message");
        for (ExposureProfile set : result.profiles()) {
            for (int i = 0; i < Math.max(1, set.points().size()); i++) {
                List<String> cells =
                        new ArrayList<>(List.of(set.nettingSet(), RiskTables.label(set.status()), set.currency()));
                if (i < set.points().size()) add(cells, set.points().get(i));
                table.add(ending(cells, 13, i == 0 ? set.message() : ""));
            }
        }
        return table;
    }

    /** Runs a stress test, which hands its rows to the consumer that it is given. */
    public static TextTable ofStress(Consumer<Consumer<StressRow>> run) {
        TextTable table =
                new TextTable().text("scenario").text("id").text("status").text("currency");
        table.number("value").number("change").number("error").text("message");
        run.accept(row -> {
            List<String> cells =
                    new ArrayList<>(List.of(row.shock(), row.id(), RiskTables.label(row.status()), row.currency()));
            row.figures().ifPresent(figures -> {
                cells.add(Digits.significant(figures.value(), DIGITS));
                add(cells, figures.change());
            });
            table.add(ending(cells, 7, row.message()));
        });
        return table;
    }

    private static void add(List<String> cells, ExposureProfile.Point point) {
        cells.add(point.date().map(LocalDate::toString).orElse(""));
        cells.add(String.format(Locale.ROOT, "%.4f", point.time()));
        add(cells, point.expected());
        add(cells, point.discountedExpected());
        add(cells, point.expectedNegative());
        add(cells, point.potential());
    }

    private static void add(List<String> cells, Estimate estimate) {
        cells.add(Digits.value(estimate.value(), estimate.standardError()));
        cells.add(Digits.error(estimate.standardError()));
    }

    private static List<String> ending(List<String> cells, int before, String message) {
        while (cells.size() < before) cells.add("");
        cells.add(message);
        return cells;
    }
}
