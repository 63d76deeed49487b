package dev.isopath.cli;

import dev.isopath.api.risk.RiskTables;
import dev.isopath.cli.options.BookOptions;
import dev.isopath.cli.options.ReportOptions;
import dev.isopath.cli.options.ScenarioOptions;
import dev.isopath.cli.options.Values;
import dev.isopath.cli.output.Destination;
import dev.isopath.cli.report.RiskReport;
import dev.isopath.cli.terminal.ProgressBar;
import dev.isopath.cli.terminal.RiskText;
import dev.isopath.cli.terminal.Terminal;
import dev.isopath.pricing.Pricer;
import dev.isopath.pricing.risk.RiskResult;
import dev.isopath.pricing.risk.RiskSettings;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code isopath risk}. */
@Command(
        name = "risk",
        sortOptions = false,
        abbreviateSynopsis = true,
        description = "Value at risk and expected shortfall of each trade and in total, by revaluing on scenarios.",
        footer = {
            "",
            "Examples:",
            "  isopath risk book.csv --market market/ --date 2025-01-02 --horizon 10BD",
            "  isopath risk book.csv --market market/ --date 2025-01-02 --currency USD --report risk.html",
            "",
            BookOptions.EXIT_STATUS
        })
@SuppressWarnings("NullAway.Init") // picocli sets the mixins.
final class RiskCommand implements Subcommand {
    @Option(
            names = "--horizon",
            paramLabel = "H",
            order = 10,
            description = "A date, or a tenor such as 1D or 1M. Default: ${DEFAULT-VALUE}.")
    private String horizon = "10BD";

    @Option(
            names = "--scenarios",
            paramLabel = "N",
            converter = Values.Count.class,
            order = 11,
            description = "How many scenarios. Default: ${DEFAULT-VALUE}.")
    private long count = 10_000;

    @Option(
            names = "--confidence",
            paramLabel = "C",
            converter = Values.Decimal.class,
            order = 12,
            description = "Of the value at risk and the shortfall. Default: ${DEFAULT-VALUE}.")
    private double confidence = 0.99;

    @Mixin
    private ScenarioOptions scenarios;

    @Mixin
    private BookOptions book;

    @Mixin
    private ReportOptions report;

    @Override
    public int run(Terminal terminal) {
        RowNotes notes = new RowNotes(terminal, book.output.format().isPresent());
        List<Path> files = book.input.files(book.file);
        try (Pricer pricer = Pricer.withThreads(book.run.threads());
                Destination destination = book.output.open(terminal, files);
                Destination page = report.open(files)) {
            BookOptions.Inputs inputs =
                    ProgressBar.during(terminal, "reading", () -> book.read(scenarios.measure, terminal));
            RiskSettings settings = new RiskSettings(
                    ScenarioOptions.horizon(horizon, book.input, terminal),
                    ScenarioOptions.count(count),
                    confidence,
                    inputs.settings());
            RiskResult result;
            try (ProgressBar bar = new ProgressBar(terminal, "revaluing")) {
                result = pricer.risk()
                        .valueAtRisk(inputs.book().positions(), inputs.market().market(), settings, bar);
            }
            result.notes().forEach(terminal::note);
            book.write(
                    destination,
                    RiskTables.layout(result, inputs.book()),
                    table -> RiskTables.write(result, inputs.book(), table),
                    out -> RiskText.of(result).print(out));
            if (page != null) {
                page.write(RiskReport.of(result)::writeTo);
                page.commit();
            }
            Stream.concat(result.trades().stream(), result.totals().stream().map(RiskResult.Total::row))
                    .forEach(row -> notes.add(row.id(), row.status(), row.message()));
        }
        return notes.finish();
    }
}
