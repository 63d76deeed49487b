package dev.isopath.cli.output;

import dev.isopath.api.output.BatchSink;
import dev.isopath.api.output.Format;
import dev.isopath.api.output.Layout;
import java.io.IOException;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The formats of the command, each with its extension: those of the library, and Parquet. */
public enum FileFormat {
    ARROW,
    ARROWS,
    PARQUET,
    CSV,
    JSON;

    /** The format that a file's extension names, in any letter case. */
    public static Optional<FileFormat> of(Path file) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        return Arrays.stream(values())
                .filter(format -> name.endsWith(format.extension()))
                .findFirst();
    }

    public String extension() {
        return "." + name().toLowerCase(Locale.ROOT);
    }

    BatchSink sink(Layout layout, WritableByteChannel channel) throws IOException {
        return switch (this) {
            case ARROW -> Format.ARROW_FILE.sink(layout, channel);
            case ARROWS -> Format.ARROW_STREAM.sink(layout, channel);
            case PARQUET -> ParquetSink.open(layout, channel);
            case CSV -> Format.CSV.sink(layout, channel);
            case JSON -> Format.JSON.sink(layout, channel);
        };
    }
}
