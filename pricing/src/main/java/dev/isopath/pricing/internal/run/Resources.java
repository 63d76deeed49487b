package dev.isopath.pricing.internal.run;

import dev.isopath.engine.internal.run.ParallelLoop;
import dev.isopath.engine.internal.run.ScratchPool;
import dev.isopath.pricing.Monitor;
import dev.isopath.pricing.internal.smile.SurfaceCache;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;

/** What a pricer keeps from one call to the next: its threads, its working memory, and the surfaces that it has fitted. */
public record Resources(
        Executor executor, int threads, ScratchPool scratch, SurfaceCache surfaces, BooleanSupplier closed) {
    public Resources(Executor executor, int threads, BooleanSupplier closed) {
        this(executor, threads, new ScratchPool(), new SurfaceCache(), closed);
    }

    /** Starts one call. It must be made on the calling thread, whose interrupt cancels the call. */
    public Workers call(Monitor monitor) {
        if (closed.getAsBoolean()) throw new IllegalStateException("the pricer is closed");
        return new Workers(new ParallelLoop(executor, threads), scratch, surfaces, monitor, Thread.currentThread());
    }
}
