package dev.isopath.api;

import dev.isopath.api.output.ArrowTables;
import dev.isopath.pricing.Monitor;
import dev.isopath.pricing.Pricer;
import dev.isopath.pricing.Settings;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;

/** Prices a book that is an Arrow table into another. Arrow needs {@code --add-opens java.base/java.nio=ALL-UNNAMED}. */
public final class ArrowPricer {
    private ArrowPricer() {}

    /** Prices self-contained rows on all cores. The caller closes the result, whose memory is the allocator's. */
    public static VectorSchemaRoot price(VectorSchemaRoot book, Settings settings, BufferAllocator allocator) {
        try (Pricer pricer = Pricer.create()) {
            return price(
                    TableSource.of(book),
                    MarketData.none(ReadOptions.DEFAULT),
                    ReadOptions.DEFAULT,
                    pricer,
                    settings,
                    allocator);
        }
    }

    /** Prices any book on a market. The result has the columns of {@link ResultTable}, and the caller closes it. */
    public static VectorSchemaRoot price(
            TableSource book,
            MarketData market,
            ReadOptions options,
            Pricer pricer,
            Settings settings,
            BufferAllocator allocator) {
        try (Book rows = Book.open(book, market, options)) {
            ResultTable results = ResultTable.of(rows, settings, options);
            return ArrowTables.gather(
                    results.layout(),
                    allocator,
                    table -> BookPricer.price(
                            rows, pricer, settings, Monitor.NONE, row -> table.addRow(results.cells(row))));
        }
    }
}
