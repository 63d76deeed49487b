package dev.isopath.cli.parquet;

import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** Unpacks pages without Hadoop, from which Parquet would take its gzip. */
final class Codecs implements CompressionCodecFactory {
    /** Writers aim at pages of 1 MB. */
    private static final int LARGEST_PAGE = 128 << 20;

    @Override
    public BytesInputDecompressor getDecompressor(CompressionCodecName codec) {
        return new Pages(codec);
    }

    @Override
    public BytesInputCompressor getCompressor(CompressionCodecName codec) {
        throw new UnsupportedOperationException("these codecs only read");
    }

    @Override
    public void release() {}

    private record Pages(CompressionCodecName codec) implements BytesInputDecompressor {
        @Override
        public BytesInput decompress(BytesInput page, int size) throws IOException {
            if (size > LARGEST_PAGE)
                throw new IOException("a page is over the limit of " + (LARGEST_PAGE >> 20) + " MB");
            try (InputStream packed = page.toInputStream()) {
                return BytesInput.from(
                        switch (codec) {
                            case UNCOMPRESSED -> packed.readAllBytes();
                            case GZIP -> gunzip(packed, size);
                            case SNAPPY -> unpack(new SnappyDecompressor(), packed.readAllBytes(), size);
                            case ZSTD -> unpack(new ZstdDecompressor(), packed.readAllBytes(), size);
                            case LZ4_RAW -> unpack(new Lz4Decompressor(), packed.readAllBytes(), size);
                            default -> throw new IOException(codec + " is not read: use snappy, zstd or gzip");
                        });
            }
        }

        @Override
        public void decompress(ByteBuffer input, int packedSize, ByteBuffer output, int size) throws IOException {
            BytesInput page = BytesInput.from(input.slice(input.position(), packedSize));
            try (InputStream unpacked = decompress(page, size).toInputStream()) {
                output.put(unpacked.readAllBytes());
            }
        }

        @Override
        public void release() {}

        private static byte[] gunzip(InputStream packed, int size) throws IOException {
            try (InputStream unpacked = new GZIPInputStream(packed)) {
                return unpacked.readNBytes(size);
            }
        }

        private static byte[] unpack(Decompressor decompressor, byte[] packed, int size) throws IOException {
            byte[] page = new byte[size];
            if (decompressor.decompress(packed, 0, packed.length, page, 0, size) != size) {
                throw new IOException("a page is shorter than it says");
            }
            return page;
        }
    }
}
