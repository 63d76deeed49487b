package dev.isopath.pricing.internal.run;

import dev.isopath.engine.internal.run.BlockRunner;
import dev.isopath.engine.internal.run.Estimator;
import dev.isopath.engine.internal.run.Tally;
import dev.isopath.pricing.Settings;
import java.util.List;
import java.util.function.LongFunction;

/** A run of one grid beside the grid that halves its steps, on the same Brownian paths. */
final class Pilot {
    private static final long FIRST_PATHS = 4096;
    /** The share of the run's error that the bias may be. */
    private static final double ALLOWANCE = 0.4;

    private static final double[] PRICE = {1};
    private static final double[] CHANGE = {0, 1};

    private final LongFunction<Tally> doubling;
    private final Tally tally;
    private final Settings settings;
    private final double scale;

    Pilot(List<Estimator> fineAndCoarse, Settings settings, double scale, BlockRunner runner, TradeProgress progress) {
        this.settings = settings;
        this.scale = scale;
        doubling = paths -> runner.run(fineAndCoarse, paths, 2 * paths, lanes -> progress.check());
        tally = runner.run(fineAndCoarse, 0, FIRST_PATHS, lanes -> progress.check());
    }

    void doublePaths() {
        tally.add(doubling.apply(tally.paths()));
    }

    /** The size of what halving the steps changed. */
    double change() {
        return Math.abs(tally.mean(CHANGE));
    }

    double noise() {
        return RunStatistics.norm(tally.errorShares(CHANGE));
    }

    /** The standard deviation of one path's value. */
    double deviation() {
        return tally.pathError() * Math.sqrt((double) tally.paths());
    }

    /** The most bias that the run can take. */
    double allowance() {
        double error = settings.paths().isPresent()
                ? errorAt((double) settings.paths().getAsLong())
                : Math.max(settings.tolerance() * scale, errorAt((double) settings.maxPaths()));
        return ALLOWANCE * Math.max(error, 1e-12 * scale);
    }

    /** Whether the run will take more than a multiple of this pilot's paths. */
    boolean isShorterThanRunBy(double multiple) {
        return errorAt(multiple * tally.paths()) > allowance() / ALLOWANCE;
    }

    /** The noise that would be left with as many paths as the run. */
    double noiseAtFullLength() {
        return noise() * Math.min(1, allowance() / ALLOWANCE / errorAt((double) tally.paths()));
    }

    /** The error that a run of some paths would have, at the square-root rate. */
    private double errorAt(double paths) {
        return RunStatistics.norm(tally.errorShares(PRICE)) * Math.sqrt(tally.paths() / paths);
    }
}
