package dev.isopath.pricing.risk;

import dev.isopath.pricing.Monitor;
import dev.isopath.pricing.internal.scenario.Workers;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Scenarios, and a book's risk on them, on the threads of a {@link Pricer}, which {@link Pricer#risk} gives. It serves
 * any number of callers at once, and threads change only the speed.
 */
public final class RiskEngine {
    private final Function<Monitor, Workers> workers;

    /** For {@link Pricer#risk} alone. */
    public RiskEngine(Function<Monitor, Workers> workers) {
        this.workers = workers;
    }

    /** Hands a range of paths, counted from 0, to a consumer, in order and on the calling thread. */
    public void scenarios(
            ScenarioSet set, long firstPath, long paths, Monitor monitor, Consumer<ScenarioBlock> blocks) {
        set.generate(firstPath, paths, workers.apply(monitor), blocks);
    }
}
