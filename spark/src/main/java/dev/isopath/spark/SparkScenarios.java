package dev.isopath.spark;

import com.google.common.collect.Iterators;
import dev.isopath.api.InputException;
import dev.isopath.api.MarketCopy;
import dev.isopath.api.ReadOptions;
import dev.isopath.api.ScenarioMarket;
import dev.isopath.api.internal.batch.Json;
import dev.isopath.api.output.Batch;
import dev.isopath.api.output.Column;
import dev.isopath.api.output.TableWriter;
import dev.isopath.api.risk.ScenarioTable;
import dev.isopath.pricing.Settings;
import dev.isopath.pricing.risk.ScenarioSet;
import dev.isopath.pricing.risk.ScenarioSettings;
import dev.isopath.pricing.terms.Time;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;

/** Makes a scenario set on a cluster. Each partition is a range of paths, and has the bits that one machine gives. */
public final class SparkScenarios {
    /** A task holds about this many numbers at once. */
    private static final int CELLS_AT_ONCE = 1 << 23;

    private SparkScenarios() {}

    /**
     * The table of {@code isopath scenarios}, made as it is read, so that {@code write().parquet(...)} streams one file
     * a partition. A market that cannot give the paths is refused now.
     */
    public static Dataset<Row> of(
            SparkSession spark,
            MarketCopy market,
            ReadOptions options,
            Time horizon,
            int steps,
            long paths,
            ScenarioSettings settings) {
        if (paths < 1 || paths > Settings.MOST_PATHS) {
            throw new InputException("paths is " + paths + ": it must be from 1 to " + Settings.MOST_PATHS);
        }
        JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());
        ScenarioJob job = new ScenarioJob(
                context.broadcast(new SharedMarket(market, options)),
                Json.write((Record) horizon),
                horizon instanceof Time.Day,
                steps,
                Json.write(settings));
        long blocks = (paths - 1) / ScenarioSet.PATHS_AT_ONCE + 1;
        long length = ((blocks - 1) / Sizing.of(spark, 1).parts() + 1) * ScenarioSet.PATHS_AT_ONCE;
        List<Long> starts = LongStream.iterate(0, first -> first < paths, first -> first + length)
                .boxed()
                .toList();
        JavaRDD<Row> rows = context.parallelize(starts, starts.size())
                .flatMap(first -> job.generator().rows(first, Math.min(paths, first + length)));
        return spark.createDataFrame(
                rows, SparkTables.schema(job.generator().table().layout()));
    }

    /** What a task needs to make the set for itself. */
    private record ScenarioJob(
            Broadcast<SharedMarket> market, String horizon, boolean dated, int steps, String settings)
            implements Serializable {
        RowGenerator generator() {
            ScenarioSettings chosen = Json.read(settings, ScenarioSettings.class);
            ScenarioMarket tables = new ScenarioMarket(market.value().data(), chosen.measure());
            Time end = dated ? Json.read(horizon, Time.Day.class) : Json.read(horizon, Time.Years.class);
            ScenarioSet set = ScenarioSet.of(tables.wholeMarket(), end, steps, chosen);
            return new RowGenerator(set, new ScenarioTable(set, tables.underlyings(), tables.market()));
        }
    }

    private record RowGenerator(ScenarioSet set, ScenarioTable table) {
        Iterator<Row> rows(long firstPath, long endPath) {
            int cellsPerPath = set.times().size() * table.layout().columns().size();
            int atOnce = Integer.highestOneBit(Math.max(1, CELLS_AT_ONCE / cellsPerPath));
            return Iterators.concat(LongStream.iterate(firstPath, first -> first < endPath, first -> first + atOnce)
                    .mapToObj(first -> generate(first, Math.min(atOnce, endPath - first)))
                    .iterator());
        }

        private Iterator<Row> generate(long firstPath, long paths) {
            List<Iterator<Row>> batches = new ArrayList<>();
            try (TableWriter writer = new TableWriter(table.layout(), batch -> batches.add(copy(batch)))) {
                set.generate(firstPath, paths, table.writingTo(writer));
                writer.finish();
            }
            return Iterators.concat(batches.iterator());
        }

        /** Numbers stay unboxed until their row is asked for. */
        private static Iterator<Row> copy(Batch batch) {
            List<IntFunction<Object>> columns = new ArrayList<>();
            for (Column column : batch.columns()) {
                if (column.type() == Column.Type.LONG) {
                    long[] counts = Arrays.copyOf(batch.longs(columns.size()), batch.rows());
                    columns.add(row -> counts[row]);
                } else {
                    double[] numbers = Arrays.copyOf(batch.doubles(columns.size()), batch.rows());
                    columns.add(row -> numbers[row]);
                }
            }
            return IntStream.range(0, batch.rows())
                    .mapToObj(row -> RowFactory.create(
                            columns.stream().map(column -> column.apply(row)).toArray()))
                    .iterator();
        }
    }
}
