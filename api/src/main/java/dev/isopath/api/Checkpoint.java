package dev.isopath.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isopath.api.internal.batch.Fingerprint;
import dev.isopath.api.internal.batch.Journal;
import dev.isopath.api.internal.batch.Json;
import dev.isopath.api.output.PendingFile;
import dev.isopath.pricing.Monitor;
import dev.isopath.pricing.Outcome;
import dev.isopath.pricing.Settings;
import dev.isopath.pricing.Valuation;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/**
 * A folder that keeps each trade's result as it is finished, so that a run that was killed can go on to the same bits.
 * One checkpoint serves one pass through its book.
 *
 * <pre>{@code
 * try (Checkpoint checkpoint = Checkpoint.open(folder, book, settings)) {
 *     BookPricer.price(book, checkpoint.around(Backend.of(pricer, settings)), Monitor.NONE, results);
 * }
 * }</pre>
 */
public final class Checkpoint implements AutoCloseable {
    private static final String FINGERPRINT = "checkpoint.json";
    private static final String JOURNAL = "checkpoint.log";

    private final Path folder;
    private final Journal journal;
    private long restored;

    private Checkpoint(Path folder, Journal journal) {
        this.folder = folder;
        this.journal = journal;
    }

    /**
     * Opens a checkpoint, or starts one. One that is in use, or is from other inputs, settings or numerics, is left as
     * it is and refused with an {@link InputException} that names each difference.
     */
    public static Checkpoint open(Path folder, Book book, Settings settings) {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new InputException("the checkpoint " + folder + " is a file: name a folder");
        }
        try {
            Fingerprint fingerprint = Fingerprint.of(book.checksums(), book.options(), settings);
            Files.createDirectories(folder);
            Journal journal = Journal.open(folder.resolve(JOURNAL))
                    .orElseThrow(() -> new InputException(
                            "the checkpoint " + folder + " is in use by another run: wait, or name another folder"));
            try {
                claim(folder, journal, fingerprint);
            } catch (IOException | RuntimeException refused) {
                journal.close();
                throw refused;
            }
            return new Checkpoint(folder, journal);
        } catch (IOException e) {
            throw unusable(folder, e);
        }
    }

    /**
     * A backend that takes finished trades from the checkpoint, and passes the others on to one with the checkpoint's
     * settings. Failures are not kept, since some, such as too small a heap, need not recur.
     */
    public BookPricer.Backend around(BookPricer.Backend backend) {
        return (rows, monitor) -> {
            if (rows.isEmpty()) return List.of();
            Map<Integer, Valuation> finished = finishedUpTo(rows.get(rows.size() - 1));
            List<BookRow> open = rows.stream()
                    .filter(row -> !finished.containsKey(row.number()))
                    .toList();
            restored += rows.size() - open.size();
            Iterator<Outcome> priced = backend.price(open, new Recorder(open, rows.size(), monitor))
                    .iterator();
            List<Outcome> outcomes = new ArrayList<>();
            for (BookRow row : rows) {
                Valuation earlier = finished.get(row.number());
                outcomes.add(earlier == null ? priced.next() : earlier);
            }
            return outcomes;
        };
    }

    /** How many trades have so far been taken from the checkpoint, and not priced again. */
    public long restored() {
        return restored;
    }

    @Override
    public void close() {
        try {
            journal.close();
        } catch (IOException e) {
            throw unusable(folder, e);
        }
    }

    private static void claim(Path folder, Journal journal, Fingerprint fingerprint) throws IOException {
        Path file = folder.resolve(FINGERPRINT);
        if (!Files.exists(file) && journal.isEmpty()) {
            try (PendingFile pending = PendingFile.create(file)) {
                Channels.newOutputStream(pending.channel()).write((Json.write(fingerprint) + "\n").getBytes(UTF_8));
                pending.commit();
            }
        }
        List<String> differences = Files.exists(file)
                ? fingerprint.differencesFrom(new String(Files.readAllBytes(file), UTF_8))
                : List.of("its " + FINGERPRINT + " is missing");
        if (!differences.isEmpty()) {
            throw new InputException("the checkpoint " + folder + " is not of this run: "
                    + String.join("; ", differences) + ". Run as before, or name another folder to start afresh");
        }
    }

    private Map<Integer, Valuation> finishedUpTo(BookRow last) {
        try {
            return journal.upTo(last.number());
        } catch (IOException e) {
            throw unusable(folder, e);
        }
    }

    private static InputException unusable(Path folder, IOException cause) {
        return new InputException(
                "the checkpoint " + folder + " cannot be kept (" + cause.getMessage()
                        + "): check its permissions and the free space",
                cause);
    }

    /** Writes down each of a batch's open trades as it ends, and counts the finished ones as progress. */
    private final class Recorder implements Monitor {
        private final List<BookRow> open;
        private final int rows;
        private final Monitor batch;

        Recorder(List<BookRow> open, int rows, Monitor batch) {
            this.open = open;
            this.rows = rows;
            this.batch = batch;
        }

        @Override
        public void finished(int trade, Outcome outcome) {
            try {
                if (outcome instanceof Valuation valuation)
                    journal.append(open.get(trade).number(), valuation);
            } catch (IOException e) {
                throw unusable(folder, e);
            }
        }

        @Override
        public void progress(double done) {
            batch.progress(1 - (1 - done) * open.size() / rows);
        }

        @Override
        public boolean cancelled() {
            return batch.cancelled();
        }
    }
}
