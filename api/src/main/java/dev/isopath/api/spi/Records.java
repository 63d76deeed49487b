package dev.isopath.api.spi;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One pass over a table's raw rows. */
public interface Records extends Closeable {
    /**
     * The next row's values, or null after the last row. A value is null, a string, a number, a boolean, a {@code
     * LocalDate}, a {@code LocalDateTime} or a list of these. Anything else is taken as its text.
     */
    @Nullable
    List<? extends @Nullable Object> next() throws IOException;

    /** The number by which a user would find the row that was returned last. */
    long line();
}
