package dev.isopath.pricing.internal.run;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;

/** One trade's link to its book's monitor: it passes progress on, and stops the trade when the run is cancelled. */
final class TradeProgress {
    /** Progress is counted in whole parts, so that threads can add it up without a lock. */
    static final long PARTS = 200;

    private final Runnable check;
    private final LongConsumer advanced;
    private final AtomicLong paths = new AtomicLong();
    private final AtomicLong parts = new AtomicLong();
    private volatile double forecast = Double.POSITIVE_INFINITY;

    TradeProgress(Runnable check, LongConsumer advanced) {
        this.check = check;
        this.advanced = advanced;
    }

    void check() {
        check.run();
    }

    /** Sets how many paths the trade is now expected to take. */
    void expect(double paths) {
        forecast = paths;
    }

    void afterBlock(int lanes) {
        check();
        reach(Math.min(PARTS - 1, (long) (PARTS * paths.addAndGet(lanes) / forecast)));
    }

    void finish() {
        reach(PARTS);
    }

    private void reach(long part) {
        if (part <= parts.get()) return;
        long before = parts.getAndAccumulate(part, Math::max);
        if (part > before) advanced.accept(part - before);
    }
}
