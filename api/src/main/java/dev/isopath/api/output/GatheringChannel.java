package dev.isopath.api.output;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;

/** Joins small writes into large ones. Arrow makes several for each column of a batch, and each is a system call. */
final class GatheringChannel implements WritableByteChannel {
    private static final int CAPACITY = 1 << 18;

    /** Copying more than this costs more than the call that it saves. */
    private static final int SMALL = 1 << 16;

    private final WritableByteChannel channel;
    private final ByteBuffer gathered = ByteBuffer.allocateDirect(CAPACITY);

    GatheringChannel(WritableByteChannel channel) {
        this.channel = channel;
    }

    @Override
    public int write(ByteBuffer bytes) throws IOException {
        int count = bytes.remaining();
        if (count > SMALL || count > gathered.remaining()) flush();
        if (count > SMALL) return channel.write(bytes);
        gathered.put(bytes);
        return count;
    }

    void flush() throws IOException {
        gathered.flip();
        while (gathered.hasRemaining()) channel.write(gathered);
        gathered.clear();
    }

    @Override
    public boolean isOpen() {
        return channel.isOpen();
    }

    /** Leaves the channel open, since it is the caller's. */
    @Override
    public void close() throws IOException {
        flush();
    }
}
