package dev.isopath.spark;

import dev.isopath.api.Book;
import dev.isopath.api.BookPart;
import dev.isopath.api.MarketCopy;
import dev.isopath.api.MarketData;
import dev.isopath.api.ReadOptions;
import dev.isopath.api.internal.batch.Json;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** What is broadcast. An executor keeps one copy for all its tasks, and so reads the market once. */
final class SharedMarket implements Serializable {
    private static final long serialVersionUID = 1L;

    private final Serialized<MarketCopy> tables;
    private final String options;
    private transient @Nullable MarketData read;

    SharedMarket(MarketCopy tables, ReadOptions options) {
        this.tables = new Serialized<>(tables);
        this.options = Json.write(options);
    }

    synchronized MarketData data() {
        if (read == null) read = tables.open().read(options());
        return read;
    }

    ReadOptions options() {
        return Json.read(options, ReadOptions.class);
    }

    Book open(BookPart part) {
        return part.open(data(), options());
    }
}
