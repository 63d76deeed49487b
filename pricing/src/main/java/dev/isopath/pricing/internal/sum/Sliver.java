package dev.isopath.pricing.internal.sum;

import static dev.isopath.engine.internal.kernel.Rows.LANES;
import static java.lang.Math.fma;

import dev.isopath.engine.internal.kernel.Rows;
import dev.isopath.engine.internal.kernel.Scratch;
import dev.isopath.engine.internal.random.Draws;
import dev.isopath.engine.internal.random.ShockPlan;
import dev.isopath.engine.internal.random.Shocks;
import dev.isopath.engine.internal.run.Estimator;
import java.util.Arrays;

/**
 * Estimates the sliver of a {@link LognormalSum}. Each path is moved along Z to the pin, with one exponential a term.
 * Then, with d the distance from the pin, A(d) is the sum of C_k exp(b_k d), and A - 1 is integrated exactly over the d
 * below 0 at which it is positive.
 */
public final class Sliver implements Estimator {
    private static final int MOST_NEWTON_STEPS = 40;

    private final LognormalSum sum;
    private final Compression compression;
    private final ShockPlan shocks;
    private final int steps;
    private final double scale;
    private final double[] loadings;
    private final double[][] weights;
    private final double[][] deviations;

    /** The scale multiplies the values, as a discount factor does. */
    public Sliver(LognormalSum sum, Compression compression, ShockPlan shocks, int steps, double scale) {
        this.sum = sum;
        this.compression = compression;
        this.shocks = shocks;
        this.steps = steps;
        this.scale = scale * sum.numeraire();
        loadings = compression.loadings(sum.loadings);
        weights = compression.weights(sum.loadings, loadings);
        deviations = new double[steps][sum.model.factors().size()];
        for (int step = 0; step < steps; step++) {
            for (int asset = 0; asset < deviations[step].length; asset++) {
                deviations[step][asset] = sum.model.deviation(asset, step);
            }
        }
    }

    @Override
    public long size() {
        return (long) steps * sum.model.factors().size();
    }

    @Override
    public Sampler sampler(Draws draws) {
        return new Rowwise(draws);
    }

    private static void shifted(double[] x, double[] lone, double loading, double[] toPin, double mean, double[] out) {
        for (int p = 0; p < LANES; p++) out[p] = fma(loading, toPin[p], x[p] - lone[p]) + mean;
    }

    private final class Rowwise implements Sampler {
        private final Scratch scratch;
        private final Shocks[] factors = new Shocks[sum.model.factors().size()];
        private final double[][] shockRows = new double[factors.length][];

        /** Log prices less their means, by node and asset. */
        private final double[][][] moves = new double[steps + 1][factors.length][];

        private final double[][] four = new double[4][];
        private final double[][] atPin = new double[loadings.length][];

        Rowwise(Draws draws) {
            scratch = draws.scratch();
            Arrays.setAll(
                    factors, factor -> shocks.open(draws, sum.model.factors().get(factor), factor));
        }

        @Override
        public void sample(double[] values) {
            pinTerms(evolve());
            double[] floor = scratch.row(-compression.reach());
            double[] right = scratch.row(0);
            solve(1, right, floor);
            Arrays.fill(values, 0);
            integrate(right, scratch.row(0), values);
            if (Arrays.stream(sum.loadings).anyMatch(loading -> loading < -1e-12)) {
                double[] left = scratch.row(-compression.reach());
                solve(-1, left, right);
                integrate(floor, left, values);
            }
            double[] weights = scratch.row(0);
            for (Shocks factor : factors) factor.addLogWeights(weights);
            scratch.kernels().exp(weights, weights);
            Rows.multiply(values, weights, values);
        }

        /** Simulates the block, and gives each path's distance to the pin. */
        private double[] evolve() {
            for (Shocks factor : factors) factor.restart();
            Arrays.fill(moves[0], scratch.row(0));
            double[] logAverage = scratch.row(0);
            int term = sum.terms.get(0).node() == 0 ? 1 : 0;
            for (int step = 0; step < steps; step++) {
                for (int factor = 0; factor < factors.length; factor++) shockRows[factor] = factors[factor].next();
                for (int asset = 0; asset < factors.length; asset++) {
                    double[] next = scratch.row();
                    double[] shock = sum.model.correlation().mix(asset, shockRows, next);
                    Rows.step(moves[step][asset], 0, deviations[step][asset], shock, next);
                    moves[step + 1][asset] = next;
                }
                for (; term < sum.terms.size() && sum.terms.get(term).node() == step + 1; term++) {
                    Rows.addScaled(sum.shares[term], move(sum.terms.get(term)), logAverage);
                }
            }
            Rows.addScaled(-1, move(sum.lone), logAverage);
            Rows.affine(-1 / sum.deviation, logAverage, sum.pin, logAverage);
            return logAverage;
        }

        private void pinTerms(double[] toPin) {
            boolean compressed = compression.nodes() > 0;
            for (int k = 0; k < atPin.length; k++) atPin[k] = scratch.row(0);
            for (int k = 0; k < four.length; k++) four[k] = scratch.row(0);
            for (int i = 0; i < sum.terms.size(); i++) {
                double[] row = compressed ? four[i % 4] : atPin[i];
                shifted(move(sum.terms.get(i)), move(sum.lone), sum.loadings[i], toPin, sum.means[i], row);
                scratch.kernels().exp(row, row);
                if (!compressed || (i % 4 < 3 && i < sum.terms.size() - 1)) continue;
                for (int k = 0; k < atPin.length; k++) {
                    Rows.addFour(weights[k], i - i % 4, four[0], four[1], four[2], four[3], atPin[k]);
                }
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

        private double[] move(LognormalSum.Term term) {
            return moves[term.node()][term.asset()];
        }
    }
}
