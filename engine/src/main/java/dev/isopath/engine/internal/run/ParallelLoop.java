package dev.isopath.engine.internal.run;

import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Shares loops among the calling thread and helpers from an executor. Loops may nest: a thread that runs out of trades
 * is recruited for the blocks of those still running.
 *
 * <p>The caller always works, and waits only for items that another thread has begun. So a busy, refusing or
 * single-threaded executor slows a loop but cannot block it.
 */
public final class ParallelLoop {
    /** One thread's part in a loop. */
    public interface Worker extends AutoCloseable {
        void work(int item);

        @Override
        default void close() {}
    }

    private final Executor executor;
    private final int threads;
    private final AtomicInteger idle;

    public ParallelLoop(Executor executor, int threads) {
        this.executor = executor;
        this.threads = threads;
        this.idle = new AtomicInteger(threads - 1);
    }

    public int threads() {
        return threads;
    }

    /** Works through items 0 to count - 1. If some throw, the rest are dropped and the earliest one's is rethrown. */
    public void forEach(int count, Supplier<Worker> workers) {
        Run run = new Run(count, workers);
        run.join();
        run.await();
    }

    private final class Run {
        private final int count;
        private final Supplier<Worker> workers;
        private int next;
        private int running;
        private int failedItem = Integer.MAX_VALUE;
        private @Nullable Throwable failure;

        Run(int count, Supplier<Worker> workers) {
            this.count = count;
            this.workers = workers;
        }

        void join() {
            int item = claim();
            if (item < 0) return;
            try {
                recruit();
                try (Worker worker = workers.get()) {
                    while (item >= 0) {
                        worker.work(item);
                        item = claimAnother();
                        recruit();
                    }
                }
            } catch (RuntimeException | Error e) {
                fail(item, e);
            } finally {
                leave();
            }
        }

        private void recruit() {
            if (idle.get() <= 0 || !hasItems()) return;
            if (idle.getAndDecrement() <= 0) {
                idle.incrementAndGet();
                return;
            }
            try {
                executor.execute(() -> {
                    join();
                    idle.incrementAndGet();
                });
            } catch (RejectedExecutionException busy) {
                idle.incrementAndGet();
            }
        }

        private synchronized boolean hasItems() {
            return next < count && failure == null;
        }

        private synchronized int claim() {
            if (hasItems()) running++;
            return claimAnother();
        }

        private synchronized int claimAnother() {
            return hasItems() ? next++ : -1;
        }

        private synchronized void fail(int item, Throwable thrown) {
            if (item < failedItem) {
                failedItem = item;
                failure = thrown;
            }
        }

        private synchronized void leave() {
            if (--running == 0) notifyAll();
        }

        /** While this thread waits, its place is free for a helper. An interrupt is kept for the caller to act on. */
        synchronized void await() {
            boolean interrupted = false;
            idle.incrementAndGet();
            while (running > 0) {
                try {
                    wait();
                } catch (InterruptedException e) {
                    interrupted = true;
                    if (failure == null) failure = new CancellationException("the run was interrupted");
                }
            }
            idle.decrementAndGet();
            if (interrupted) Thread.currentThread().interrupt();
            if (failure instanceof RuntimeException exception) throw exception;
            if (failure instanceof Error error) throw error;
        }
    }
}
