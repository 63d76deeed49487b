package dev.isopath.cli.output;

import dev.isopath.api.output.Batch;
import dev.isopath.api.output.BatchSink;
import dev.isopath.api.output.Column;
import dev.isopath.api.output.Layout;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.conf.ParquetConfiguration;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;

/**
 * Writes Parquet. It is not compressed: simulated doubles do not shrink, and repeated text is held once by its
 * dictionary.
 */
final class ParquetSink implements BatchSink {
    /** A row group is held on the heap until it is whole. */
    private static final long ROW_GROUP_BYTES = 48L << 20;

    private final ParquetRows rows;
    private final ParquetWriter<Integer> writer;

    private ParquetSink(Layout layout, WritableByteChannel channel) throws IOException {
        rows = new ParquetRows(layout);
        // Summaries of a thousand columns in each row group would outgrow the heap before the footer is written.
        boolean summarise = layout.columns().size() <= 100;
        Builder builder = new Builder(new ChannelFile(channel), rows)
                .withConf(new PlainParquetConfiguration())
                .withRowGroupSize(ROW_GROUP_BYTES)
                .withStatisticsEnabled(summarise)
                .withSizeStatisticsEnabled(false)
                .withDictionaryEncoding(false);
        for (Column column : layout.columns()) {
            if (column.type() == Column.Type.TEXT && column.name().matches("\\w+")) {
                builder.withDictionaryEncoding(column.name(), true);
            }
        }
        writer = builder.build();
    }

    static BatchSink open(Layout layout, WritableByteChannel channel) throws IOException {
        return new ParquetSink(layout, channel);
    }

    @Override
    public void write(Batch batch) throws IOException {
        rows.takeFrom(batch);
        for (int r = 0; r < batch.rows(); r++) writer.write(r);
    }

    @Override
    public void finish() throws IOException {
        writer.close();
    }

    private static final class Builder extends ParquetWriter.Builder<Integer, Builder> {
        private final ParquetRows rows;

        Builder(OutputFile file, ParquetRows rows) {
            super(file);
            this.rows = rows;
        }

        @Override
        protected Builder self() {
            return this;
        }

        @Override
        protected WriteSupport<Integer> getWriteSupport(ParquetConfiguration configuration) {
            return rows;
        }

        @Override
        @SuppressWarnings("deprecation") // Deprecated, yet abstract.
        protected WriteSupport<Integer> getWriteSupport(Configuration configuration) {
            return rows;
        }
    }

    /** The channel as Parquet's file. Closing it only flushes, since the channel is the caller's. */
    private static final class ChannelFile extends PositionOutputStream implements OutputFile {
        private final OutputStream out;
        private long position;

        ChannelFile(WritableByteChannel channel) {
            out = new BufferedOutputStream(Channels.newOutputStream(channel), 1 << 18);
        }

        @Override
        public PositionOutputStream create(long blockSize) {
            return this;
        }

        @Override
        public PositionOutputStream createOrOverwrite(long blockSize) {
            return this;
        }

        @Override
        public boolean supportsBlockSize() {
            return false;
        }

        @Override
        public long defaultBlockSize() {
            return 0;
        }

        @Override
        public long getPos() {
            return position;
        }

        @Override
        public void write(int b) throws IOException {
            out.write(b);
            position++;
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            out.write(bytes, offset, length);
            position += length;
        }

        @Override
        public void close() throws IOException {
            out.flush();
        }
    }
}
