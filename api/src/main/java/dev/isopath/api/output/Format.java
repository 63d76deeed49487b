package dev.isopath.api.output;

import java.io.IOException;
import java.nio.channels.WritableByteChannel;

/** The forms in which the library writes a table. Arrow is loaded only if one of its two is used. */
public enum Format {
    /** The Arrow IPC file format, {@code .arrow}. */
    ARROW_FILE,
    /** The Arrow IPC streaming format, {@code .arrows}. */
    ARROW_STREAM,
    /** UTF-8 with a header, safe to open in a spreadsheet. A list is separated by semicolons. */
    CSV,
    /** An array with one object a row. */
    JSON;

    /** A writer of this format, which leaves the channel open. */
    public TableWriter open(Layout layout, WritableByteChannel channel) throws IOException {
        return new TableWriter(layout, sink(layout, channel));
    }

    /** An encoder of this format, which leaves the channel open. */
    public BatchSink sink(Layout layout, WritableByteChannel channel) throws IOException {
        return switch (this) {
            case ARROW_FILE -> ArrowSink.file(layout, channel);
            case ARROW_STREAM -> ArrowSink.stream(layout, channel);
            case CSV -> new CsvSink(layout, channel);
            case JSON -> new JsonSink(channel);
        };
    }
}
