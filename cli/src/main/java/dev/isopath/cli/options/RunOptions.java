package dev.isopath.cli.options;

import dev.isopath.pricing.Settings;
import picocli.CommandLine.Option;

/** The options of every command that draws random numbers. */
public final class RunOptions {
    private static final int MOST_THREADS = 4096;

    @Option(
            names = "--seed",
            paramLabel = "N",
            converter = Values.Seed.class,
            order = 50,
            description = "Picks the random numbers. Default: ${DEFAULT-VALUE}.")
    public long seed = Settings.DEFAULT.seed();

    @Option(
            names = "--threads",
            paramLabel = "N",
            converter = Values.Count.class,
            order = 51,
            description = "Changes only the speed. Default: all cores.")
    private long threads = Math.min(MOST_THREADS, Runtime.getRuntime().availableProcessors());

    public int threads() {
        if (threads > MOST_THREADS)
            throw new UsageException("--threads is " + threads + ": the most is " + MOST_THREADS);
        return (int) threads;
    }
}
