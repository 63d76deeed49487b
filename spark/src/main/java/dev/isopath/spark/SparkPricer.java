package dev.isopath.spark;

import dev.isopath.api.Book;
import dev.isopath.api.BookPart;
import dev.isopath.api.InputException;
import dev.isopath.api.MarketCopy;
import dev.isopath.api.ReadOptions;
import dev.isopath.api.ResultTable;
import dev.isopath.pricing.Outcome;
import dev.isopath.pricing.Settings;
import dev.isopath.spark.Tasks.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Prices a book that is a {@code Dataset} into another. Neither passes through the driver. */
public final class SparkPricer {
    private static final String BOOK = "Dataset";

    private SparkPricer() {}

    /**
     * Prices a book now, and keeps the outcomes on the executors for as long as the result is in use. The result has the
     * columns of {@link ResultTable} and the book's order, and a bad trade is a row of it. A book or a market that
     * cannot be read at all is an {@link InputException}.
     */
    public static Dataset<Row> price(Dataset<Row> book, MarketCopy market, ReadOptions options, Settings settings) {
        SparkSession spark = book.sparkSession();
        JavaRDD<Row> rows = Tables.rows(book)
                .filter(row -> !BookPart.isBlank(Tables.values(row)))
                .persist(StorageLevel.MEMORY_AND_DISK());
        try {
            long count = rows.count();
            if (count > Integer.MAX_VALUE) throw new InputException("the book has over 2^31 rows: split it");
            Sizing sizing = Sizing.of(spark, count);
            List<String> columns = List.of(book.columns());
            JavaRDD<Parcel<BookPart>> parts = parts(rows, columns, (int) count, sizing.rowsAPart(count));
            BookPart habits = habits(parts, columns);
            SharedMarket shared = new SharedMarket(market, options);
            List<String> carried;
            try (Book empty = shared.open(habits)) {
                carried = empty.carriedColumns();
            }
            Driver driver = new Driver(spark, sizing, shared, settings);
            Tasks tasks = driver.tasks();
            JavaPairRDD<Parcel<BookPart>, Parcel<Progress>> started = parts.mapToPair(parcel -> {
                        BookPart part = parcel.open().readLike(habits);
                        return new Tuple2<>(new Parcel<>(part), new Parcel<>(tasks.start(part)));
                    })
                    .persist(StorageLevel.MEMORY_AND_DISK());

            List<Progress> unfinished = unfinished(started.values());
            boolean hasBasket = unfinished.stream().anyMatch(Progress::hasBasket);
            Broadcast<Outcomes> large =
                    JavaSparkContext.fromSparkContext(spark.sparkContext()).broadcast(driver.finish(unfinished));
            JavaRDD<Row> results = started.flatMap(part -> {
                Outcomes own = part._2().open().outcomes();
                IntFunction<Outcome> outcomes =
                        row -> own.of(row).or(() -> large.value().of(row)).orElseThrow();
                return tasks.cells(part._1().open(), outcomes, hasBasket).stream()
                        .map(RowFactory::create)
                        .iterator();
            });
            return spark.createDataFrame(
                    results,
                    Tables.schema(ResultTable.of(carried, hasBasket, settings, options)
                            .layout()));
        } finally {
            rows.unpersist(false);
        }
    }

    /** Deals the rows out in parts of one size, a partition each, however they were partitioned before. */
    private static JavaRDD<Parcel<BookPart>> parts(JavaRDD<Row> rows, List<String> columns, int count, int size) {
        return rows.zipWithIndex()
                .mapToPair(row -> new Tuple2<>((int) (row._2() / size), row))
                .groupByKey(new HashPartitioner(Math.max(1, Math.floorDiv(count - 1, size) + 1)))
                .map(part -> {
                    Map<Long, List<@Nullable Object>> inOrder = new TreeMap<>();
                    part._2().forEach(row -> inOrder.put(row._2(), Tables.values(row._1())));
                    return new Parcel<>(
                            BookPart.of(BOOK, columns, part._1() * size + 1, List.copyOf(inOrder.values())));
                });
    }

    /** How the whole book writes numbers and dates, so that a row is read alike in any partition. */
    private static BookPart habits(JavaRDD<Parcel<BookPart>> parts, List<String> columns) {
        List<BookPart> summaries = new ArrayList<>(List.of(BookPart.of(BOOK, columns, 1, List.of())));
        parts.map(part -> new Parcel<>(BookPart.habitsOf(List.of(part.open()))))
                .collect()
                .forEach(summary -> summaries.add(summary.open()));
        return BookPart.habitsOf(summaries);
    }

    /** Brings to the driver all that it needs to know of each part, which leaves out the outcomes. */
    private static List<Progress> unfinished(JavaRDD<Parcel<Progress>> started) {
        return started
                .map(Parcel::open)
                .map(progress -> new Parcel<>(new Progress(new Outcomes(), progress.waiting(), progress.hasBasket())))
                .collect()
                .stream()
                .map(Parcel::open)
                .toList();
    }
}
