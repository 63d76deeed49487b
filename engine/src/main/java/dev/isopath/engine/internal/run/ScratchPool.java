package dev.isopath.engine.internal.run;

import dev.isopath.engine.internal.kernel.Scratch;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;

/** Lends scratch to threads, and makes them wait their turn where the heap cannot hold all their rows at once. */
public final class ScratchPool {
    /** A job needs more than the heap can give, even alone. */
    public static final class TooLargeException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        TooLargeException(long megabytes) {
            super("this needs a heap of about " + megabytes + " MB: give Java more, as with -Xmx" + megabytes + "m");
        }
    }

    /** Scratch on loan. */
    public record Loan(ScratchPool pool, Scratch scratch, int kilobytes) implements AutoCloseable {
        @Override
        public void close() {
            scratch.endJob();
            pool.spare.push(scratch);
            pool.free.release(kilobytes);
        }
    }

    private static final double SHARE_OF_HEAP = 0.7;

    private final int capacity =
            (int) Math.min(Integer.MAX_VALUE, Runtime.getRuntime().maxMemory() * SHARE_OF_HEAP / 1024);
    private final Semaphore free = new Semaphore(capacity, true);
    private final Deque<Scratch> spare = new ConcurrentLinkedDeque<>();

    /** Refuses a job that could never be lent its bytes. */
    public void requireRoomFor(long bytes) {
        if (bytes / 1024 > capacity) throw new TooLargeException((long) (bytes / SHARE_OF_HEAP * 1.1 / (1 << 20)) + 1);
    }

    /** A thread must close one loan before it asks for another. */
    public Loan lend(long bytes) {
        requireRoomFor(bytes);
        int kilobytes = (int) (bytes / 1024);
        free.acquireUninterruptibly(kilobytes);
        Scratch scratch = spare.poll();
        return new Loan(this, scratch == null ? new Scratch() : scratch, kilobytes);
    }
}
