package dev.isopath.pricing.internal.run;

import static dev.isopath.engine.internal.kernel.Rows.LANES;

import dev.isopath.engine.internal.run.BlockRunner;
import dev.isopath.engine.internal.run.Estimator;
import dev.isopath.engine.internal.run.Tally;
import dev.isopath.pricing.Settings;
import dev.isopath.pricing.internal.estimator.Corrections;
import dev.isopath.pricing.internal.estimator.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/**
 * Runs a coarse simulation and its corrections. Paths are shared among the levels so as to reach the error in the least time.
 * Two biases are measured as the run goes, and kept small: that of the finest steps, and that of smoothing the corrections.
 */
final class MultilevelRun {
    /** In standard deviations of what is compared. */
    private static final double FIRST_WIDTH = 0.8;

    private static final double LEAST_WIDTH = 1e-3;

    /** The share of the run's error that each bias may be. */
    private static final double ALLOWANCE = 0.35;

    private static final long FIRST_PATHS = 4096;
    private static final long FEWEST_PATHS = 512;

    /** What a step of a correction costs, beside one of level 0, which also draws Sobol points and runs the graph. */
    private static final double CORRECTION_COST = 1.2;

    private static final double[] PRICE = {1};

    /** A measured bias, and the standard error of that measurement. */
    private record Bias(double size, double noise) {}

    private final List<Plan> plans;
    private final Corrections corrections;
    private final Settings settings;
    private final BlockRunner runner;
    private final TradeProgress progress;
    private final long most;
    private final Level coarsest;
    private final List<Level> finer = new ArrayList<>();
    private double width = FIRST_WIDTH;

    /** Takes the plan of the price first, and then those of the shifted markets. */
    MultilevelRun(List<Plan> plans, Settings settings, BlockRunner runner, TradeProgress progress) {
        this.plans = plans;
        this.settings = settings;
        this.runner = runner;
        this.progress = progress;
        corrections = plans.get(0).corrections().orElseThrow();
        most = settings.paths().orElse(settings.maxPaths());
        if (settings.paths().isPresent()) progress.expect((double) most);
        coarsest = new Level(
                0,
                plans.stream()
                        .map(plan -> plan.simulated().orElse(TradeRun.NOTHING))
                        .toList(),
                settings.paths().orElse(FIRST_PATHS));
    }

    RunStatistics run(double scale, BiFunction<Tally, RunStatistics.Corrected, RunStatistics> statisticsOf) {
        double tolerance = settings.paths().isPresent() ? 0 : settings.tolerance() * scale;
        while (finer.size() < corrections.fewestLevels()) addLevel();
        while (true) {
            Bias steps = stepBias();
            Bias smoothing = smoothingBias();
            double bias = StrictMath.hypot(steps.size, smoothing.size);
            RunStatistics statistics = statisticsOf.apply(
                    coarsest.tally,
                    new RunStatistics.Corrected(
                            finer.stream().map(level -> level.tally).toList(), bias));
            if (sampleThinLevels()) continue;
            if (statistics.isTrusted() ? statistics.standardError() <= tolerance : hasAllPaths()) return statistics;
            double target =
                    Math.max(hasAllPaths() ? statistics.samplingError() : 0, Math.max(tolerance, 1e-12 * scale));
            if (reduce(smoothing, steps, ALLOWANCE * target, 3)) continue;
            if (share(target * target - Math.min(bias * bias, target * target / 2))) continue;
            if (reduce(smoothing, steps, target / 2, 0)) continue;
            if (hasAllPaths() || statistics.isBiasBound()) return statistics;
            coarsest.extendTo(2.0 * coarsest.tally.paths());
        }
    }

    private boolean hasAllPaths() {
        return coarsest.tally.paths() == most;
    }

    /** Acts on a bias that is above a limit by some standard errors, and says whether it could. */
    private boolean reduce(Bias smoothing, Bias steps, double limit, double errors) {
        return (smoothing.size - errors * smoothing.noise > limit && narrow())
                || (steps.size - errors * steps.noise > limit && addLevel());
    }

    /**
     * What is left after the finest level, if the bias is in proportion to the step. It falls faster on a smooth surface. A
     * correction that happens to pass through 0 must not hide it, so the one before counts too, at that faster rate.
     */
    private Bias stepBias() {
        int top = finer.size();
        double ratio = Math.max(2, (double) corrections.steps(top) / corrections.steps(top - 1));
        Tally last = finer.get(top - 1).tally;
        double earlier = 0;
        if (top > 1 && top - 1 > corrections.fewestLevels()) {
            Tally before = finer.get(top - 2).tally;
            earlier = (Math.abs(before.mean()) - 2 * before.pathError()) / (ratio * ratio);
        }
        return new Bias(Math.max(Math.abs(last.mean()), earlier) / (ratio - 1), last.pathError() / (ratio - 1));
    }

    /** A seventh of what doubling the width changes. A smooth density gives a fifteenth, and this leaves room for a rough one. */
    private Bias smoothingBias() {
        double[] doubled = {0, 1.0 / 7};
        double sum = 0;
        double noise = 0;
        for (Level level : finer) {
            sum += level.tally.mean(doubled);
            noise = StrictMath.hypot(noise, RunStatistics.norm(level.tally.errorShares(doubled)));
        }
        return new Bias(Math.abs(sum), noise);
    }

    /** A correction that few paths have shown has no variance to go by, and gets more paths until it has. */
    private boolean sampleThinLevels() {
        boolean grew = false;
        for (Level level : finer) {
            if (RunStatistics.isSampledWell(level.tally)) continue;
            grew |= level.extendTo(
                    (double) Math.min(2 * level.tally.paths(), coarsest.tally.paths() >> (level.number + 1)));
        }
        return grew;
    }

    /**
     * Moves each level towards paths in proportion to sqrt(variance / cost), and says whether any grew.
     *
     * @param budget the variance that the sum may have, unless level 0 has all its paths and so sets the proportion
     */
    private boolean share(double budget) {
        double effort = coarsest.effort();
        for (Level level : finer) effort += level.effort();
        double factor = hasAllPaths()
                ? Math.min(
                        settings.paths().isPresent() ? Double.MAX_VALUE : effort / budget,
                        most / coarsest.pathsWanted(1))
                : 1.02 * effort / budget;
        if (settings.paths().isEmpty()) progress.expect(Math.min((double) most, coarsest.pathsWanted(factor)));
        boolean grew = coarsest.approach(coarsest.pathsWanted(factor));
        for (Level level : finer) grew |= level.approach(level.pathsWanted(factor));
        return grew;
    }

    private boolean narrow() {
        if (width < LEAST_WIDTH) return false;
        width /= 2;
        int levels = finer.size();
        finer.clear();
        while (finer.size() < levels) addLevel();
        return true;
    }

    /** The estimators are the price, the price at twice the width, and the shifted markets. */
    private boolean addLevel() {
        int number = finer.size() + 1;
        if (!corrections.has(number)) return false;
        List<Estimator> estimators = new ArrayList<>(corrections.estimators(number, width, 2 * width));
        for (Plan shifted : plans.subList(1, plans.size())) {
            estimators.add(shifted.corrections()
                    .map(found -> found.estimators(number, width).get(0))
                    .orElse(TradeRun.NOTHING));
        }
        finer.add(new Level(number, estimators, Math.max(FEWEST_PATHS, FIRST_PATHS >> number)));
        return true;
    }

    /** One term of the sum, and its paths so far. */
    private final class Level {
        private final int number;
        private final List<Estimator> estimators;
        private final Tally tally;

        Level(int number, List<Estimator> estimators, long paths) {
            this.number = number;
            this.estimators = estimators;
            tally = run(0, Math.min(most, paths));
        }

        /** Of one path, or for Sobol points what independent paths would need to do as well. */
        double variance() {
            double error = number == 0 ? RunStatistics.norm(tally.errorShares(PRICE)) : tally.pathError();
            return error * error * tally.paths();
        }

        double cost() {
            return corrections.steps(number) * (number == 0 ? 1 : CORRECTION_COST);
        }

        double effort() {
            return Math.sqrt(variance() * cost());
        }

        double pathsWanted(double factor) {
            return factor * Math.sqrt(variance() / cost());
        }

        /** Far from the count, the variance is still uncertain, so it stops short. Counts have few binary digits, for Sobol's sake. */
        boolean approach(double wanted) {
            long paths = tally.paths();
            if (!(wanted > paths)) return false;
            if (wanted > 3.0 * paths) return extendTo((wanted > 24.0 * paths ? 8.0 : 2.0) * paths);
            double unit = Math.max(LANES, Long.highestOneBit(paths) / 8);
            return extendTo(unit * Math.ceil(Math.min(wanted, 1.15 * paths) / unit));
        }

        boolean extendTo(double wanted) {
            long end = Math.min(most, (long) wanted / LANES * LANES);
            if (end <= tally.paths()) return false;
            tally.add(run(tally.paths(), end));
            return true;
        }

        private Tally run(long first, long end) {
            return runner.run(estimators, first, end, number == 0 ? progress::afterBlock : lanes -> progress.check());
        }
    }
}
