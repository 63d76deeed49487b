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
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.sql.SparkSession;

/**
 * Prices a book that the driver reads, one wave of rows at a time. A wave bounds what the driver holds, and what a
 * checkpoint can lose.
 */
final class SparkBackend implements BookPricer.Backend {
    private static final int ROWS_PER_CORE = 2_000;
    private static final int MAX_ROWS_PER_WAVE = 200_000;

    private final TaskCoordinator coordinator;
    private final Monitor wholeBook;
    private final int bookSize;
    private final Iterator<BookPart> parts;
    private final int rowsPerWave;
    private Outcomes wave = new Outcomes();

    SparkBackend(SparkSession spark, Book book, SharedMarket market, Settings settings, Monitor wholeBook) {
        this.wholeBook = wholeBook;
        bookSize = book.size();
        long usual = (long) ROWS_PER_CORE * spark.sparkContext().defaultParallelism();
        rowsPerWave = (int) Math.min(book.size(), Math.min(MAX_ROWS_PER_WAVE, usual));
        Sizing sizing = Sizing.of(spark, rowsPerWave);
        coordinator = new TaskCoordinator(spark, sizing, market, settings);
        parts = book.parts(sizing.rowsPerPart(rowsPerWave));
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
        for (int rows = 0; rows < rowsPerWave && parts.hasNext(); ) {
            BookPart part = parts.next();
            if (part.firstNumber() + part.size() <= first.number()) continue;
            next.add(part);
            rows += part.size();
        }
        AtomicLong done = new AtomicLong(next.isEmpty() ? bookSize : next.get(0).firstNumber() - 1);
        wave = coordinator.price(next, trades -> wholeBook.progress((double) done.addAndGet(trades) / bookSize));
        return wave.of(first.number())
                .orElseThrow(() -> new InputException("the book or its market changed while being read: run again"));
    }
}
