package dev.isopath.cli.options;

import dev.isopath.cli.output.Destination;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option of every command that can also write a page. */
public final class ReportOptions {
    @Option(
            names = "--report",
            paramLabel = "FILE.html",
            order = 62,
            description = "Also write one page with charts, which works offline.")
    private @Nullable Path report;

    /** The page's file, or null if none was asked for; try-with-resources takes either. */
    @Nullable
    public Destination open(List<Path> inputs) {
        if (report == null) return null;
        if (!isPage(report)) {
            throw new UsageException("--report " + report + " is to be a page: end it in .html");
        }
        return Destination.file(report, inputs);
    }

    static boolean isPage(Path file) {
        return file.toString().toLowerCase(Locale.ROOT).matches("(?s).*\\.html?");
    }
}
