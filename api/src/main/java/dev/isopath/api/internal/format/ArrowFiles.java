package dev.isopath.api.internal.format;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SeekableByteChannel;
import java.util.PrimitiveIterator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.arrow.compression.CommonsCompressionFactory;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.ipc.ReadChannel;
import org.apache.arrow.vector.ipc.message.MessageChannelReader;
import org.apache.arrow.vector.ipc.message.MessageResult;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/** Opens Arrow's two stored forms with the schema of {@link ArrowSchemas}, which its file reader cannot be given. */
final class ArrowFiles {
    /** A file ends with its footer, the footer's length, and "ARROW1". */
    private static final int TAIL_BYTES = Integer.BYTES + 6;

    private ArrowFiles() {}

    static ArrowReader stream(SeekableByteChannel bytes, BufferAllocator memory) throws IOException {
        var messages = new MessageChannelReader(new ReadChannel(bytes), memory);
        MessageResult first = messages.readNext();
        if (first == null) throw new EOFException("it has no schema");
        return reader(ArrowSchemas.of(first.getMessage()), messages, memory);
    }

    /** A file holds the messages of a stream, at the places that its footer lists. */
    static ArrowReader file(SeekableByteChannel bytes, BufferAllocator memory) throws IOException {
        long tail = bytes.size() - TAIL_BYTES;
        int length = read(bytes, tail, Integer.BYTES).getInt();
        Footer footer = Footer.getRootAsFooter(read(bytes, tail - length, length));
        PrimitiveIterator.OfLong offsets = LongStream.concat(
                        IntStream.range(0, footer.dictionariesLength())
                                .mapToLong(index -> footer.dictionaries(index).offset()),
                        IntStream.range(0, footer.recordBatchesLength())
                                .mapToLong(index -> footer.recordBatches(index).offset()))
                .iterator();
        var messages = new MessageChannelReader(new ReadChannel(bytes), memory) {
            @Override
            public @Nullable MessageResult readNext() throws IOException {
                if (!offsets.hasNext()) return null;
                bytes.position(offsets.nextLong());
                MessageResult message = super.readNext();
                if (message == null) throw new EOFException("a batch is missing");
                return message;
            }
        };
        return reader(ArrowSchemas.of(footer.schema()), messages, memory);
    }

    private static ByteBuffer read(SeekableByteChannel bytes, long position, int length) throws IOException {
        if (position < 0 || length <= 0) throw new EOFException("it has no footer");
        ByteBuffer buffer = ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
        new ReadChannel(bytes.position(position)).readFully(buffer);
        return buffer.flip();
    }

    private static ArrowReader reader(Schema schema, MessageChannelReader messages, BufferAllocator memory) {
        return new ArrowStreamReader(messages, memory, CommonsCompressionFactory.INSTANCE) {
            @Override
            protected Schema readSchema() {
                return schema;
            }
        };
    }
}
