package dev.isopath.cli.options;

import dev.isopath.cli.output.Destination;
import dev.isopath.cli.output.FileFormat;
import dev.isopath.cli.terminal.Terminal;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of every command that gives a table: where it goes, and in what format. */
public final class OutputOptions {
    @Option(
            names = {"-o", "--out"},
            paramLabel = "FILE",
            order = 60,
            description =
                    "Write a file, whole or not at all, in the format of its extension: arrow, arrows, parquet, csv or json.")
    private @Nullable Path out;

    @Mixin
    private FormatOption format = new FormatOption();

    /** The format asked for; none means a table for reading. */
    public Optional<FileFormat> format() {
        Optional<FileFormat> named = format.named();
        if (file().isEmpty()) return named;
        if (ReportOptions.isPage(file().get())) {
            throw new UsageException("--out " + out + " is to be a table: for a page, use --report");
        }
        Optional<FileFormat> byExtension = file().flatMap(FileFormat::of);
        if (named.isPresent() && byExtension.isPresent() && !named.equals(byExtension)) {
            throw new UsageException("--format and the extension of " + out + " disagree: leave --format out");
        }
        return Optional.of(byExtension
                .or(() -> named)
                .orElseThrow(() -> new UsageException(
                        "--out " + out + " names no format: end it in .arrow, .arrows, .parquet, .csv or .json")));
    }

    public Optional<Path> file() {
        return Optional.ofNullable(out).filter(path -> !path.toString().equals("-"));
    }

    public Destination open(Terminal terminal, List<Path> inputs) {
        return file().map(path -> Destination.file(path, inputs)).orElseGet(() -> Destination.standardOutput(terminal));
    }
}
