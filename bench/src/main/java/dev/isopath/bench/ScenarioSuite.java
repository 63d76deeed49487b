package dev.isopath.bench;

import dev.isopath.api.output.Format;
import dev.isopath.api.output.TableWriter;
import dev.isopath.api.risk.ScenarioTable;
import dev.isopath.pricing.Monitor;
import dev.isopath.pricing.Pricer;
import dev.isopath.pricing.market.Asset;
import dev.isopath.pricing.market.Correlations;
import dev.isopath.pricing.market.Market;
import dev.isopath.pricing.market.RateCurve;
import dev.isopath.pricing.risk.ScenarioSet;
import dev.isopath.pricing.risk.ScenarioSettings;
import dev.isopath.pricing.terms.Time;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What it costs to make scenarios, and to write them. */
final class ScenarioSuite {
    private static final int ROUNDS = 8;
    private static final int STEPS = 12;
    private static final long PATHS = 250_000;

    private ScenarioSuite() {}

    static void measure(Table table) {
        try (Pricer pricer = Pricer.withThreads(1)) {
            Path folder = Files.createTempDirectory("isopath-scenarios");
            try {
                writing(table, pricer, 1, folder.resolve("paths.arrow"));
                writing(table, pricer, 10, folder.resolve("paths.arrow"));
                fromSmallHeap(table, folder, 10, 1_700_000);
                fromSmallHeap(table, folder, 1000, 2_000);
            } finally {
                try (Stream<Path> files = Files.list(folder)) {
                    for (Path file : files.toList()) Files.delete(file);
                }
                Files.delete(folder);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Assets A0, A1 and so on, which are all correlated. */
    static Market market(Market empty, int assets) {
        Market market = empty.withRates("USD", RateCurve.flat(0.05)).withCorrelations(Correlations.constant(0.3));
        for (int asset = 0; asset < assets; asset++) market = market.withAsset(Asset.of("A" + asset, "USD", 100, 0.2));
        return market;
    }

    private static void writing(Table table, Pricer pricer, int assets, Path file) throws IOException {
        Market market = market(Market.undated(), assets);
        ScenarioSet set = ScenarioSet.of(market, Time.years(1), STEPS, ScenarioSettings.DEFAULT);
        ScenarioTable rows = new ScenarioTable(set, set.underlyings(), market);
        double making = Double.MAX_VALUE;
        double both = Double.MAX_VALUE;
        double raw = Double.MAX_VALUE;
        for (int round = 0; round < ROUNDS; round++) {
            long start = System.nanoTime();
            pricer.risk().scenarios(set, 0, PATHS, Monitor.NONE, block -> {});
            making = Math.min(making, since(start));
            try (FileChannel channel = fresh(file)) {
                start = System.nanoTime();
                try (TableWriter writer = Format.ARROW_FILE.open(rows.layout(), channel)) {
                    pricer.risk().scenarios(set, 0, PATHS, Monitor.NONE, rows.writingTo(writer));
                    writer.finish();
                }
                both = Math.min(both, since(start));
            }
            raw = Math.min(raw, rawSeconds(file, Files.size(file)));
        }
        String name = assets == 1 ? "1 asset: " : assets + " assets: ";
        table.figure(name + "ns to make a price, on one thread", making * 1e9 / (PATHS * STEPS * assets));
        table.atMost(name + "to an Arrow file, over making them plus raw bytes", both / (making + raw), 2);
    }

    private static double rawSeconds(Path file, long bytes) throws IOException {
        ByteBuffer buffer = ByteBuffer.allocateDirect(1 << 20);
        try (FileChannel channel = fresh(file)) {
            long start = System.nanoTime();
            for (long written = 0; written < bytes; ) written += channel.write(buffer.clear());
            return since(start);
        }
    }

    private static void fromSmallHeap(Table table, Path folder, int assets, long paths) throws IOException {
        List<String> names =
                IntStream.range(0, assets).mapToObj(asset -> "A" + asset).toList();
        Files.writeString(folder.resolve("rates.csv"), "currency,rate\nUSD,0.05\n");
        Files.writeString(
                folder.resolve("assets.csv"),
                names.stream()
                        .map(name -> name + ",USD,100,0.2\n")
                        .collect(Collectors.joining("", "underlying,currency,spot,volatility\n", "")));
        Files.writeString(
                folder.resolve("correlations.csv"),
                IntStream.range(0, assets)
                        .mapToObj(row ->
                                names.get(row) + ",0.3".repeat(row) + ",1" + ",0.3".repeat(assets - row - 1) + "\n")
                        .collect(Collectors.joining("", "underlying," + String.join(",", names) + "\n", "")));
        Path file = folder.resolve("paths.arrow");
        // The launcher may first have to build, which is not to be timed.
        Program.isopath("", "--version").output();
        double seconds = Program.isopath(
                        "-Xmx256m",
                        "scenarios",
                        "--market",
                        folder,
                        "--horizon",
                        "1Y",
                        "--steps",
                        STEPS,
                        "--paths",
                        paths,
                        "--quiet",
                        "--out",
                        file)
                .seconds();
        table.figure(assets + " assets from a heap of 256 MB: gigabytes written", (double) Files.size(file) / 1e9);
        table.figure(assets + " assets from a heap of 256 MB: seconds", seconds);
        Files.delete(file);
    }

    private static FileChannel fresh(Path file) throws IOException {
        Files.deleteIfExists(file);
        return FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    }

    static double since(long start) {
        return (double) (System.nanoTime() - start) / 1e9;
    }
}
