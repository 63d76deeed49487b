package dev.isopath.api.check;

import dev.isopath.engine.normal.Sampler;
import dev.isopath.pricing.Monitor;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Takes a run's values a chunk at a time, which keeps memory constant, and reports its progress. */
final class Chunks {
    /** Even, so that no pair is split. */
    static final int SIZE = 1 << 17;

    private final Monitor monitor;
    private final long total;
    private final AtomicLong done = new AtomicLong();

    Chunks(Monitor monitor, long total) {
        this.monitor = monitor;
        this.total = total;
    }

    void each(Sampler sampler, long count, Consumer<double[]> use) {
        double[] chunk = new double[0];
        for (long left = count; left > 0; left -= chunk.length) {
            if (monitor.cancelled() || Thread.currentThread().isInterrupted()) throw new CancellationException();
            if (chunk.length != Math.min(left, SIZE)) chunk = new double[(int) Math.min(left, SIZE)];
            sampler.fill(chunk);
            use.accept(chunk);
            monitor.progress((double) done.addAndGet(chunk.length) / total);
        }
    }
}
