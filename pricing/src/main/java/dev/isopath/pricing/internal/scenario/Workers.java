package dev.isopath.pricing.internal.scenario;

import dev.isopath.engine.internal.run.Crew;
import dev.isopath.engine.internal.run.ScratchPool;
import dev.isopath.pricing.Monitor;
import dev.isopath.pricing.Settings;
import dev.isopath.pricing.internal.run.BookRun;
import java.util.concurrent.CancellationException;

/** The threads and the monitor of one call. It must be made on the calling thread, whose interrupt cancels the call. */
public final class Workers {
    private final Crew crew;
    private final ScratchPool scratch;
    private final Monitor monitor;
    private final Thread caller = Thread.currentThread();

    public Workers(Crew crew, ScratchPool scratch, Monitor monitor) {
        this.crew = crew;
        this.scratch = scratch;
        this.monitor = monitor;
    }

    public Crew crew() {
        return crew;
    }

    public ScratchPool scratch() {
        return scratch;
    }

    public void progress(double done) {
        monitor.progress(done);
    }

    public boolean cancelled() {
        return caller.isInterrupted() || monitor.cancelled();
    }

    public void check() {
        if (cancelled()) throw new CancellationException("the run was cancelled");
    }

    /** Prices on these threads, and reports no progress of its own. */
    public BookRun pricing(Settings settings) {
        return new BookRun(crew, scratch, settings.withGreeks(false), new Monitor() {
            @Override
            public boolean cancelled() {
                return Workers.this.cancelled();
            }
        });
    }
}
