package dev.isopath.pricing.internal.estimator.conditioning;

import static dev.isopath.engine.internal.kernel.Rows.LANES;

import dev.isopath.engine.internal.kernel.Rows;
import dev.isopath.engine.internal.kernel.Scratch;
import dev.isopath.engine.internal.random.Draws;
import dev.isopath.engine.internal.run.Estimator;
import java.util.Arrays;

/**
 * Estimates the residual of a {@link LognormalSum} from its {@link PinnedTerms}. With d the distance from the pin, A(d) is the
 * sum of C_k exp(b_k d), and A - 1 is integrated exactly over the d below 0 at which it is positive.
 */
public final class CurranResidual implements Estimator {
    private static final int MOST_NEWTON_STEPS = 40;

    private final LognormalSum sum;
    private final PinnedTerms terms;
    private final Compression compression;
    private final double scale;
    private final double[] loadings;
    private final double[] multiples;
    private final double[][] weights;
    private final boolean turnsUpAgain;

    /**
     * Takes the terms of this sum, or of the one whose shares it has.
     *
     * @param scale multiplies the values, as a discount factor does
     */
    public CurranResidual(LognormalSum sum, PinnedTerms terms, Compression compression, double scale) {
        this.sum = sum;
        this.terms = terms;
        this.compression = compression;
        this.scale = scale * sum.numeraire();
        loadings = compression.loadings(sum.loadings);
        multiples = terms.multiplesIn(sum);
        weights = compression.weights(sum.loadings, loadings);
        for (double[] ofLoading : weights) {
            for (int i = 0; i < multiples.length; i++) ofLoading[i] *= multiples[i];
        }
        turnsUpAgain = Arrays.stream(sum.loadings).anyMatch(loading -> loading < -1e-12);
    }

    @Override
    public long size() {
        return terms.size();
    }

    @Override
    public Sampler sampler(Draws draws) {
        return new Rowwise(draws);
    }

    private final class Rowwise implements Sampler {
        private final Scratch scratch;
        private final PinnedTerms.Rowwise pinned;
        private final double[][] atPin = new double[loadings.length][];

        Rowwise(Draws draws) {
            scratch = draws.scratch();
            pinned = terms.on(draws);
        }

        @Override
        public void sample(double[] values) {
            compress();
            double[] floor = scratch.row(-compression.reach());
            double[] right = scratch.row(0);
            solve(1, right, floor);
            Arrays.fill(values, 0);
            integrate(right, scratch.row(0), values);
            if (turnsUpAgain) {
                double[] left = scratch.row(-compression.reach());
                solve(-1, left, right);
                integrate(floor, left, values);
            }
            Rows.multiply(values, pinned.pathWeights(), values);
        }

        private void compress() {
            pinned.restart();
            for (int k = 0; k < atPin.length; k++) atPin[k] = scratch.row(0);
            if (compression.nodes() == 0) {
                for (int i = 0; i < atPin.length; i++) Rows.addScaled(multiples[i], pinned.term(i), atPin[i]);
                return;
            }
            int last = multiples.length - 1;
            for (int i = 0; i <= last; i += 4) {
                double[] w = pinned.term(i);
                double[] x = pinned.term(Math.min(i + 1, last));
                double[] y = pinned.term(Math.min(i + 2, last));
                double[] z = pinned.term(Math.min(i + 3, last));
                for (int k = 0; k < atPin.length; k++) Rows.addFour(weights[k], i, w, x, y, z, atPin[k]);
            }
        }

        /**
         * Newton's method on log A, which is convex, so each step falls short of the root. It goes down from the pin if
         * side is 1 and up from far below if it is -1, and stops at a limit if there is no root before it.
         */
        private void solve(double side, double[] d, double[] limit) {
            double[] level = scratch.row();
            double[] slope = scratch.row();
            double[] term = scratch.row();
            for (int iteration = 0; iteration < MOST_NEWTON_STEPS; iteration++) {
                Arrays.fill(level, Double.MIN_NORMAL);
                Arrays.fill(slope, 0);
                for (int k = 0; k < atPin.length; k++) {
                    if (iteration == 0 && side > 0) {
                        Rows.copy(atPin[k], term);
                    } else {
                        Rows.affine(loadings[k], d, 0, term);
                        scratch.kernels().exp(term, term);
                        Rows.multiply(atPin[k], term, term);
                    }
                    Rows.addScaled(1, term, level);
                    Rows.addScaled(side * loadings[k], term, slope);
                }
                Rows.clamp(level, 1, Double.MAX_VALUE);
                scratch.kernels().log(level, term);
                if (advance(side, term, level, slope, limit, d)) return;
            }
        }

        /** The integrand is 0 at the root, so a last step of s leaves an error of order s^4 in the value. */
        private boolean advance(
                double side, double[] logs, double[] level, double[] slope, double[] limit, double[] d) {
            for (int p = 0; p < LANES; p++) logs[p] = logs[p] * level[p] / Math.max(slope[p], 1e-100);
            for (int p = 0; p < LANES; p++) logs[p] = Math.min(logs[p], side * (d[p] - limit[p]));
            Rows.addScaled(-side, logs, d);
            for (double step : logs) {
                if (step > 1e-3) return false;
            }
            return true;
        }

        /** Adds the integral of (A - 1) times the normal density, from one distance to another. */
        private void integrate(double[] from, double[] to, double[] values) {
            double[] chance = scratch.row();
            for (int k = 0; k < atPin.length; k++) {
                double b = loadings[k];
                scratch.normal().between(from, to, b - sum.pin, chance);
                Rows.addProduct(scale * StrictMath.exp(b * (b / 2 - sum.pin)), atPin[k], chance, values);
            }
            scratch.normal().between(from, to, -sum.pin, chance);
            Rows.addScaled(-scale, chance, values);
        }
    }
}
