package dev.isopath.cli.parquet;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.lz4.BlockLZ4CompressorInputStream;
import org.apache.commons.compress.compressors.snappy.SnappyCompressorInputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdCompressorInputStream;
import org.apache.hadoop.io.compress.BlockDecompressorStream;
import org.apache.hadoop.io.compress.lz4.Lz4Decompressor;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.brotli.dec.BrotliInputStream;

/** Names the library that unpacks each codec's pages. Parquet's own factory needs all of Hadoop, and lacks Brotli. */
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
            if (size == 0) return BytesInput.empty();
            try (InputStream unpacked = unpack(page.toInputStream(), size)) {
                byte[] bytes = unpacked.readNBytes(size);
                if (bytes.length < size) throw new IOException("a page is shorter than it says");
                return BytesInput.from(bytes);
            }
        }

        private InputStream unpack(InputStream packed, int size) throws IOException {
            return switch (codec) {
                case UNCOMPRESSED -> packed;
                case GZIP -> new GZIPInputStream(packed);
                case SNAPPY -> new SnappyCompressorInputStream(packed, size);
                case ZSTD -> new ZstdCompressorInputStream(packed);
                case BROTLI -> new BrotliInputStream(packed);
                case LZ4_RAW -> new BlockLZ4CompressorInputStream(packed);
                // The buffer also holds the packed block, which at worst is a little larger than the page.
                case LZ4 -> new BlockDecompressorStream(packed, new Lz4Decompressor(2 * size + 64));
                case LZO -> throw new IOException("its codec is LZO, which is not read: use snappy or zstd");
            };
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
    }
}
