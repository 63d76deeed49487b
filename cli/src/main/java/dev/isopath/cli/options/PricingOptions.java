package dev.isopath.cli.options;

import dev.isopath.pricing.Method;
import dev.isopath.pricing.Settings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that values trades: how, and how closely. */
public final class PricingOptions {
    @Option(
            names = "--tolerance",
            paramLabel = "X",
            converter = Values.Decimal.class,
            order = 20,
            description =
                    "The standard error wanted, as a fraction of the trade's spot or cash amount. Default: 1e-4, or 1bp.")
    private @Nullable Double tolerance;

    @Option(
            names = "--max-paths",
            paramLabel = "N",
            converter = Values.Count.class,
            order = 21,
            description = "Where a trade that misses the tolerance stops. Default: 16777216.")
    private @Nullable Long maxPaths;

    @Option(
            names = "--paths",
            paramLabel = "N",
            converter = Values.Count.class,
            order = 22,
            description = "A fixed count of paths, in place of the tolerance.")
    private @Nullable Long paths;

    @Option(
            names = "--method",
            paramLabel = "auto|simulate|plain",
            order = 23,
            description =
                    "The fastest method for each trade, the best simulation with no grid, or the textbook one. Default: auto.")
    private Method method = Settings.DEFAULT.method();

    @Option(
            names = "--repair-correlation",
            order = 25,
            description = "Replace an impossible correlation matrix by the nearest valid one, and report the change.")
    private boolean repairCorrelation;

    public Settings settings(long seed) {
        if (paths != null && (tolerance != null || maxPaths != null)) {
            throw new UsageException("--paths fixes the count, so "
                    + (tolerance != null ? "--tolerance" : "--max-paths") + " would not apply: give one of the two");
        }
        Settings settings = Settings.DEFAULT.withSeed(seed).withMethod(method).withRepairCorrelation(repairCorrelation);
        if (tolerance != null) settings = settings.withTolerance(tolerance);
        if (maxPaths != null) settings = settings.withMaxPaths(maxPaths);
        return paths == null ? settings : settings.withPaths(paths);
    }
}
