package dev.isopath.cli;

import dev.isopath.api.output.Batch;
import dev.isopath.api.output.Column;
import dev.isopath.api.output.Layout;
import dev.isopath.api.output.TableWriter;
import dev.isopath.api.output.Text;
import dev.isopath.cli.options.OutputOptions;
import dev.isopath.cli.options.RunOptions;
import dev.isopath.cli.options.UsageException;
import dev.isopath.cli.options.Values;
import dev.isopath.cli.output.Destination;
import dev.isopath.cli.output.FileFormat;
import dev.isopath.cli.terminal.ProgressBar;
import dev.isopath.cli.terminal.Terminal;
import dev.isopath.engine.normal.NormalStream;
import dev.isopath.engine.normal.Sampler;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code isopath normals}. */
@Command(
        name = "normals",
        sortOptions = false,
        abbreviateSynopsis = true,
        description = "Stream normal random numbers, made by Box-Muller.",
        footer = {
            "",
            "Examples:",
            "  isopath normals --count 5",
            "  isopath normals --count 1e8 --mean 10 --sd 2 --seed 7 --out noise.arrow"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the mixins.
final class NormalsCommand implements Subcommand {
    private static final int BATCH_ROWS = 1 << 16;

    @Option(
            names = "--count",
            paramLabel = "N",
            required = true,
            converter = Values.Count.class,
            order = 1,
            description = "How many values.")
    private long count;

    @Option(
            names = "--mean",
            paramLabel = "M",
            converter = Values.Decimal.class,
            order = 2,
            description = "Their mean. Default: 0.")
    private double mean;

    @Option(
            names = "--sd",
            paramLabel = "S",
            converter = Values.Decimal.class,
            order = 3,
            description = "Their standard deviation. Default: 1.")
    private double standardDeviation = 1;

    @Mixin
    private RunOptions run;

    @Mixin
    private OutputOptions output;

    @Override
    public int run(Terminal terminal) {
        Sampler sampler = sampler();
        Layout layout = Layout.of(
                "normals",
                List.of(Column.number("value", "")),
                Map.of("seed", Long.toString(run.seed), "mean", Text.of(mean), "sd", Text.of(standardDeviation)));
        // One column of CSV is already a table for reading, and needs no widths, so it can be streamed.
        FileFormat format = output.format().orElse(FileFormat.CSV);
        try (Destination destination = output.open(terminal, List.of());
                TableWriter table = destination.table(format, layout);
                ProgressBar bar = new ProgressBar(terminal, "drawing")) {
            Batch batch = new Batch(layout, BATCH_ROWS);
            for (long done = 0; done < count; done += batch.rows()) {
                batch.setRows((int) Math.min(BATCH_ROWS, count - done));
                sampler.fill(batch.doubles(0), 0, batch.rows());
                table.write(batch);
                bar.progress((double) done / count);
            }
            table.finish();
            destination.commit();
        }
        return Isopath.COMPLETE;
    }

    private Sampler sampler() {
        try {
            return NormalStream.of(run.seed).scaled(mean, standardDeviation);
        } catch (IllegalArgumentException e) {
            throw new UsageException("--mean and --sd: " + e.getMessage());
        }
    }
}
