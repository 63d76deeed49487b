package dev.isopath.spark;

import dev.isopath.api.Book;
import dev.isopath.api.BookPart;
import dev.isopath.api.BookPricer;
import dev.isopath.api.BookRow;
import dev.isopath.api.InputException;
import dev.isopath.pricing.Monitor;
import dev.isopath.pricing.Outcome;
import dev.isopath.pricing.Settings;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.SparkSession;

/**
 * Prices a book that the driver reads, one wave of rows at a time. A wave bounds what the driver holds, and what a
 * checkpoint can lose.
 */
final class Waves implements BookPricer.Backend {
    private static final int ROWS_A_CORE = 2_000;
    private static final int MOST_ROWS = 200_000;

    private final Driver driver;
    private final Iterator<BookPart> parts;
    private final int rowsAWave;
    private Outcomes wave = new Outcomes();

    Waves(SparkSession spark, Book book, SharedMarket market, Settings settings) {
        long usual = (long) ROWS_A_CORE * spark.sparkContext().defaultParallelism();
        rowsAWave = (int) Math.min(book.size(), Math.min(MOST_ROWS, usual));
        Sizing sizing = Sizing.of(spark, rowsAWave);
        driver = new Driver(spark, sizing, market, settings);
        parts = book.parts(sizing.rowsAPart(rowsAWave));
    }

    @Override
    public List<Outcome> price(List<BookRow> rows, Monitor monitor) {
        List<Outcome> outcomes = new ArrayList<>();
        for (BookRow row : rows) {
            Outcome outcome = wave.of(row.number()).orElseGet(() -> priceFrom(row));
            monitor.finished(outcomes.size(), outcome);
            outcomes.add(outcome);
        }
        return outcomes;
    }

    private Outcome priceFrom(BookRow first) {
        List<BookPart> next = new ArrayList<>();
        for (int rows = 0; rows < rowsAWave && parts.hasNext(); ) {
            BookPart part = parts.next();
            if (part.firstNumber() + part.size() <= first.number()) continue;
            next.add(part);
            rows += part.size();
        }
        wave = driver.price(next);
        return wave.of(first.number())
                .orElseThrow(() -> new InputException("the book or its market changed while being read: run again"));
    }
}
