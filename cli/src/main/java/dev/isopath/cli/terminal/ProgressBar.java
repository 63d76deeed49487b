package dev.isopath.cli.terminal;

import dev.isopath.pricing.Monitor;
import java.util.Timer;
import java.util.TimerTask;
import org.jspecify.annotations.Nullable;

/** A bar with the time left, redrawn by a timer. It shows only on a terminal, and only if the run is not brief. */
public final class ProgressBar implements Monitor, AutoCloseable {
    private static final int CELLS = 24;
    private static final long FIRST_MILLIS = 700;
    private static final long EVERY_MILLIS = 200;

    private final Terminal terminal;
    private final long start = System.nanoTime();
    private volatile double done;
    private final @Nullable Timer timer;
    private boolean closed;

    public ProgressBar(Terminal terminal, String label) {
        this.terminal = terminal;
        this.timer = terminal.showsProgress() ? new Timer("isopath-progress", true) : null;
        if (timer == null) return;
        TimerTask redraw = new TimerTask() {
            @Override
            public void run() {
                draw(label);
            }
        };
        timer.schedule(redraw, FIRST_MILLIS, EVERY_MILLIS);
    }

    @Override
    public void progress(double share) {
        done = share;
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (timer != null) timer.cancel();
        terminal.eraseProgress();
    }

    private synchronized void draw(String label) {
        if (!closed) terminal.drawProgress(line(label, done, (System.nanoTime() - start) / 1e9));
    }

    static String line(String label, double share, double seconds) {
        double bounded = Math.min(1, Math.max(0, share));
        int filled = (int) (bounded * CELLS);
        String bar =
                label + " [" + "#".repeat(filled) + "-".repeat(CELLS - filled) + "] " + (int) (bounded * 100) + "%";
        return bounded > 0 ? bar + "  " + duration(seconds * (1 - bounded) / bounded) + " left" : bar;
    }

    private static String duration(double seconds) {
        long whole = (long) Math.ceil(seconds);
        if (whole < 60) return whole + " s";
        if (whole < 3600) return whole / 60 + " min " + whole % 60 + " s";
        return whole < 100 * 3600 ? whole / 3600 + " h " + whole / 60 % 60 + " min" : "days";
    }
}
