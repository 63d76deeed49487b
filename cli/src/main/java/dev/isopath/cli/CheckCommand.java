package dev.isopath.cli;

import dev.isopath.api.check.Candidate;
import dev.isopath.api.check.CheckResult;
import dev.isopath.api.check.Finding;
import dev.isopath.api.check.NormalCheck;
import dev.isopath.api.output.Column;
import dev.isopath.api.output.Layout;
import dev.isopath.api.output.TableWriter;
import dev.isopath.cli.options.OutputOptions;
import dev.isopath.cli.options.ReportOptions;
import dev.isopath.cli.options.RunOptions;
import dev.isopath.cli.options.Values;
import dev.isopath.cli.output.Destination;
import dev.isopath.cli.output.FileFormat;
import dev.isopath.cli.report.CheckReport;
import dev.isopath.cli.terminal.CheckTable;
import dev.isopath.cli.terminal.ProgressBar;
import dev.isopath.cli.terminal.Terminal;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** {@code isopath check}. */
@Command(
        name = "check",
        sortOptions = false,
        abbreviateSynopsis = true,
        description = "Test the normal sampler, or another, as a model validator would.",
        footer = {
            "",
            "Examples:",
            "  isopath check",
            "  isopath check --count 1e8 --report check.html",
            "  isopath check --sampler sum-of-12",
            "",
            "Exit status: 0 every test passed; 1 some failed; 2 nothing could run."
        })
@SuppressWarnings("NullAway.Init") // picocli sets the mixins.
final class CheckCommand implements Subcommand {
    @Option(
            names = "--sampler",
            paramLabel = "NAME",
            converter = ByLabel.class,
            order = 1,
            description =
                    "box-muller (the default), polar, ziggurat or inverse-cdf; or one that should fail: gap, same-uniform or sum-of-12.")
    private Candidate candidate = Candidate.BOX_MULLER;

    @Option(
            names = "--count",
            paramLabel = "N",
            converter = Values.Count.class,
            order = 2,
            description = "How many values to test, from 1e5 to 1e11. Default: 1e7.")
    private long count = 10_000_000;

    @Mixin
    private RunOptions run;

    @Mixin
    private OutputOptions output;

    @Mixin
    private ReportOptions report;

    @Override
    public int run(Terminal terminal) {
        Optional<FileFormat> format = output.format();
        try (Destination destination = output.open(terminal, List.of());
                Destination page = report.open(List.of())) {
            CheckResult result = check(terminal);
            if (page != null) page.write(CheckReport.of(result)::writeTo);
            if (format.isEmpty()) destination.write(out -> CheckTable.print(result, out));
            else write(result, destination, format.get());
            destination.commit();
            if (page != null) page.commit();
            if (format.isPresent()) CheckTable.summary(result).forEach(terminal::note);
            return result.passed() ? Isopath.COMPLETE : Isopath.SOME_FAILED;
        }
    }

    private CheckResult check(Terminal terminal) {
        ExecutorService threads = Executors.newFixedThreadPool(run.threads());
        try (ProgressBar bar = new ProgressBar(terminal, "checking")) {
            return NormalCheck.run(candidate, count, run.seed, threads, bar);
        } finally {
            threads.shutdownNow();
        }
    }

    private static void write(CheckResult result, Destination destination, FileFormat format) {
        Layout layout = Layout.of(
                "check",
                List.of(
                        Column.text("group"),
                        Column.text("test"),
                        Column.text("measure"),
                        Column.number("statistic", ""),
                        Column.number("p_value", ""),
                        Column.text("verdict")),
                Map.of(
                        "sampler",
                        result.candidate().label(),
                        "count",
                        Long.toString(result.count()),
                        "seed",
                        Long.toString(result.seed()),
                        "fingerprint",
                        result.fingerprint()));
        try (TableWriter table = destination.table(format, layout)) {
            for (Finding finding : result.findings()) {
                Double p = finding.pValue().isPresent() ? finding.pValue().getAsDouble() : null;
                table.addRow(
                        finding.group(),
                        finding.test(),
                        finding.measure(),
                        finding.statistic(),
                        p,
                        CheckTable.verdict(finding));
            }
            table.finish();
        }
    }

    static final class ByLabel implements ITypeConverter<Candidate> {
        @Override
        public Candidate convert(String text) {
            return Arrays.stream(Candidate.values())
                    .filter(candidate -> candidate.label().equalsIgnoreCase(text.replace('_', '-')))
                    .findFirst()
                    .orElseThrow(() -> new TypeConversionException("'" + text + "' is none of "
                            + Arrays.stream(Candidate.values())
                                    .map(Candidate::label)
                                    .collect(Collectors.joining(", "))));
        }
    }
}
