package dev.isopath.engine.internal.run;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A pool whose threads start on need, never keep the JVM alive, and have ended when it is closed. */
public final class OwnThreads implements Executor, AutoCloseable {
    private final Queue<Thread> started = new ConcurrentLinkedDeque<>();
    private final ExecutorService pool;

    public OwnThreads(int threads) {
        pool = Executors.newFixedThreadPool(threads, task -> {
            Thread thread = new Thread(task, "isopath-" + (started.size() + 1));
            thread.setDaemon(true);
            started.add(thread);
            return thread;
        });
    }

    @Override
    public void execute(Runnable task) {
        pool.execute(task);
    }

    /** Waits even if the caller is interrupted, as it is after cancelling a run, and leaves it interrupted. */
    @Override
    public void close() {
        pool.shutdown();
        boolean interrupted = false;
        for (Thread thread : started) {
            while (thread.isAlive()) {
                try {
                    thread.join();
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        }
        if (interrupted) Thread.currentThread().interrupt();
    }
}
