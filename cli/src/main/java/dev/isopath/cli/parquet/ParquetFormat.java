package dev.isopath.cli.parquet;

import dev.isopath.api.spi.Records;
import dev.isopath.api.spi.TableFormat;
import java.io.IOException;
import java.nio.file.Path;

/** Adds Parquet to the table reader. It is made for every file that is opened, so it loads nothing of Parquet's. */
public final class ParquetFormat implements TableFormat {
    @Override
    public String signature() {
        return "PAR1";
    }

    @Override
    public Records open(Path file) throws IOException {
        return ParquetRecords.open(file);
    }
}
