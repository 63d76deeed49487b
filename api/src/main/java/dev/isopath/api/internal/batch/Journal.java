package dev.isopath.api.internal.batch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.isopath.pricing.Valuation;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.RandomAccessFile;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * A file to which finished trades are appended, one a line behind its checksum. A line that was torn or damaged fails
 * the check and is passed over. Batches are priced one after another, so the lines of each lie together, and the file
 * is read as it is needed.
 */
public final class Journal implements Closeable {
    private static final int CHECK_CHARACTERS = 8;

    /** Each line reaches the system at once, which outlives the process; but a disk is waited for only this often. */
    private static final long SYNC_NANOS = 1_000_000_000;

    /** Unlike a channel, it is not closed by an interrupt. One descriptor serves, as closing another drops the lock. */
    private final RandomAccessFile file;

    private final long earlierBytes;
    private final BufferedReader earlier;
    private @Nullable Entry ahead;
    private long end;
    private long lastSync = System.nanoTime();

    /** The raw valuation of the row of a number. */
    private record Entry(int row, Valuation valuation) {}

    private Journal(RandomAccessFile file) throws IOException {
        this.file = file;
        earlierBytes = file.length();
        end = earlierBytes;
        earlier = new BufferedReader(new InputStreamReader(new EarlierBytes(), ISO_8859_1));
    }

    /** Opens or creates the file, or gives nothing if another run has it open. */
    public static Optional<Journal> open(Path path) throws IOException {
        RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw");
        Journal journal = null;
        try {
            if (file.getChannel().tryLock() != null) journal = new Journal(file);
        } catch (OverlappingFileLockException heldInThisProcess) {
            return Optional.empty();
        } finally {
            if (journal == null) file.close();
        }
        return Optional.ofNullable(journal);
    }

    public boolean isEmpty() {
        return earlierBytes == 0;
    }

    /** What earlier runs finished since the last call, up to the row of this number. */
    public synchronized Map<Integer, Valuation> upTo(int lastRow) throws IOException {
        Map<Integer, Valuation> found = new HashMap<>();
        if (ahead == null) ahead = nextEntry();
        for (; ahead != null && ahead.row() <= lastRow; ahead = nextEntry()) found.put(ahead.row(), ahead.valuation());
        return found;
    }

    public void append(int row, Valuation valuation) throws IOException {
        String json = Json.write(new Entry(row, valuation));
        // The line end comes first, so that it also ends a line that an earlier run left torn.
        write(("\n" + check(json) + json).getBytes(ISO_8859_1));
    }

    @Override
    public synchronized void close() throws IOException {
        try (file) {
            file.getFD().sync();
        }
    }

    private synchronized void write(byte[] line) throws IOException {
        file.seek(end);
        file.write(line);
        end += line.length;
        if (System.nanoTime() - lastSync < SYNC_NANOS) return;
        file.getFD().sync();
        lastSync = System.nanoTime();
    }

    private @Nullable Entry nextEntry() throws IOException {
        for (String line = earlier.readLine(); line != null; line = earlier.readLine()) {
            if (line.length() <= CHECK_CHARACTERS) continue;
            String json = line.substring(CHECK_CHARACTERS);
            if (line.startsWith(check(json))) return Json.read(json, Entry.class);
        }
        return null;
    }

    private static String check(String json) {
        CRC32C crc = new CRC32C();
        crc.update(json.getBytes(ISO_8859_1));
        return HexFormat.of().toHexDigits((int) crc.getValue());
    }

    /** The file as it was when it was opened. */
    private final class EarlierBytes extends InputStream {
        private long position;

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            if (position == earlierBytes) return -1;
            file.seek(position);
            int read = file.read(bytes, offset, (int) Math.min(length, earlierBytes - position));
            position += Math.max(0, read);
            return read;
        }
    }
}
