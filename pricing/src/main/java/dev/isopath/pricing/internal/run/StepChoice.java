package dev.isopath.pricing.internal.run;

import dev.isopath.engine.internal.run.BlockRunner;
import dev.isopath.engine.internal.run.Tally;
import dev.isopath.pricing.Settings;
import dev.isopath.pricing.internal.estimator.Simulation;
import dev.isopath.pricing.internal.market.TradeMarket;
import dev.isopath.pricing.internal.path.PathEstimator;
import dev.isopath.pricing.terms.Limits;
import java.util.List;
import java.util.function.IntFunction;

/**
 * Chooses the time steps of a simulation that they bias. Pilot runs compare each grid with the one that halves its
 * steps, on the same Brownian paths, until the bias is well inside the error that the run will have.
 *
 * @param bias a bound on what is left, which is added to the reported error
 */
record StepChoice(Simulation simulation, double bias) {
    private static final long FIRST_PILOT = 4096;
    private static final int MOST_STEPS = 20_000;

    /** The bias left after a halving, over what the halving changed: 1 for a first-order scheme, and room for slower. */
    private static final double LEFT_OVER = 1.5;

    /** The share of the run's error that the bias may be. */
    private static final double ALLOWANCE = 0.4;

    /** Tries ever finer simulations, from level 0. */
    static StepChoice among(
            IntFunction<Simulation> levels,
            TradeMarket market,
            Settings settings,
            double scale,
            BlockRunner runner,
            Pulse pulse) {
        Simulation coarse = levels.apply(0);
        double earlierChange = 0;
        for (int level = 1; ; level++) {
            Simulation fine = levels.apply(level);
            List<PathEstimator> pair = List.of(fine.estimator(market), fine.coupled(coarse, market));
            Pilot pilot = new Pilot(runner.run(pair, 0, FIRST_PILOT, lanes -> pulse.check()), settings, scale);
            while (pilot.needsMorePaths()) {
                pilot.tally.add(runner.run(pair, pilot.tally.paths(), 2 * pilot.tally.paths(), lanes -> pulse.check()));
            }
            // A change that happens to pass through 0 must not end the search.
            double change = Math.max(StrictMath.hypot(pilot.change(), pilot.noise()), earlierChange / 4);
            if (!Double.isFinite(change)) throw Measured.notFinite();
            if ((1 + LEFT_OVER) * change <= pilot.allowance()) return new StepChoice(coarse, (1 + LEFT_OVER) * change);
            long finer = 2L * fine.grid().steps();
            boolean finest = finer > MOST_STEPS || finer * market.assets().size() > Limits.DATES_TIMES_ASSETS;
            if (LEFT_OVER * change <= pilot.allowance() || finest) return new StepChoice(fine, LEFT_OVER * change);
            earlierChange = Math.max(0, Math.abs(pilot.change()) - 2 * pilot.noise());
            coarse = fine;
        }
    }

    private record Pilot(Tally tally, Settings settings, double scale) {
        private static final double[] PRICE = {1};
        private static final double[] CHANGE = {0, 1};

        double change() {
            return tally.mean(CHANGE);
        }

        double noise() {
            return Measured.norm(tally.errorShares(CHANGE));
        }

        /** The error that a run of some paths would have, at the square-root rate. */
        double errorAt(double paths) {
            return Measured.norm(tally.errorShares(PRICE)) * Math.sqrt(tally.paths() / paths);
        }

        double allowance() {
            double error = settings.paths().isPresent()
                    ? errorAt((double) settings.paths().getAsLong())
                    : Math.max(settings.tolerance() * scale, errorAt((double) settings.maxPaths()));
            return ALLOWANCE * Math.max(error, 1e-12 * scale);
        }

        /** Only while noise hides the answer, and the pilot stays well below the cost of the run. */
        boolean needsMorePaths() {
            double limit = allowance() / LEFT_OVER;
            boolean undecided = StrictMath.hypot(change(), noise()) > limit && Math.abs(change()) < limit + 2 * noise();
            return undecided && noise() > limit / 3 && errorAt(4.0 * tally.paths()) > allowance() / ALLOWANCE;
        }
    }
}
