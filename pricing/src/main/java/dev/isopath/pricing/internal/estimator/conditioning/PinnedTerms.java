package dev.isopath.pricing.internal.estimator.conditioning;

import static dev.isopath.engine.internal.kernel.Rows.LANES;
import static java.lang.Math.fma;

import dev.isopath.engine.internal.kernel.Rows;
import dev.isopath.engine.internal.kernel.Scratch;
import dev.isopath.engine.internal.model.PathStepper;
import dev.isopath.engine.internal.random.Draws;
import dev.isopath.engine.internal.random.ShockPlan;
import dev.isopath.engine.internal.random.Shocks;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The terms of a {@link LognormalSum} on simulated paths, each path moved along Z to the pin. This is nearly all the cost of a
 * {@link CurranResidual}, so sums that differ only in their means share it.
 */
public final class PinnedTerms {
    private final LognormalSum sum;
    private final ShockPlan shocks;
    private final int steps;

    public PinnedTerms(LognormalSum sum, ShockPlan shocks, int steps) {
        this.sum = sum;
        this.shocks = shocks;
        this.steps = steps;
    }

    long size() {
        return (long) steps * sum.model.factors().size();
    }

    /** The terms of a sum with the same shares, over these. */
    double[] multiplesIn(LognormalSum other) {
        return IntStream.range(0, sum.means.length)
                .mapToDouble(
                        i -> StrictMath.exp(other.means[i] - sum.means[i] + sum.loadings[i] * (other.pin - sum.pin)))
                .toArray();
    }

    /** Adds a reader, before the first block. */
    Rowwise on(Draws draws) {
        Rowwise rowwise = draws.shared(this, Rowwise.class, () -> new Rowwise(draws));
        rowwise.readers++;
        return rowwise;
    }

    private static void shifted(double[] x, double[] lone, double loading, double[] toPin, double mean, double[] out) {
        for (int p = 0; p < LANES; p++) out[p] = fma(loading, toPin[p], x[p] - lone[p]) + mean;
    }

    /** One thread's terms, which are read in order. With one reader only the last four are kept, so they stay in the cache. */
    final class Rowwise {
        private final Draws draws;
        private final Scratch scratch;
        private final Shocks[] factors = new Shocks[sum.model.factors().size()];
        private final PathStepper stepper;

        /** Log prices less their means, by node and asset. */
        private final double[][][] moves = new double[steps + 1][factors.length][];

        private final double[] toPin;
        private final double[] pathWeights;
        private double[][] rows = {};
        private int readers;
        private long block = -1;
        private int made;

        private Rowwise(Draws draws) {
            this.draws = draws;
            scratch = draws.scratch();
            toPin = scratch.keptRow();
            pathWeights = scratch.keptRow();
            Arrays.setAll(
                    factors, factor -> shocks.open(draws, sum.model.factors().get(factor), factor));
            stepper = new PathStepper(sum.model.centred(), factors, scratch);
        }

        /** Simulates the block, unless another reader has. */
        void restart() {
            if (rows.length == 0) {
                rows = new double[readers > 1 ? sum.terms.size() : 4][];
                Arrays.setAll(rows, i -> scratch.keptRow());
            }
            if (readers > 1 && block == draws.block()) return;
            block = draws.block();
            made = 0;
            evolve();
            Arrays.fill(pathWeights, 0);
            for (Shocks factor : factors) factor.addLogWeights(pathWeights);
            scratch.kernels().exp(pathWeights, pathWeights);
        }

        double[] term(int i) {
            double[] row = rows[i % rows.length];
            if (i == made) {
                shifted(move(sum.terms.get(i)), move(sum.lone), sum.loadings[i], toPin, sum.means[i], row);
                scratch.kernels().exp(row, row);
                made++;
            }
            return row;
        }

        /** What makes up for the widening of the shocks. */
        double[] pathWeights() {
            return pathWeights;
        }

        private void evolve() {
            Arrays.fill(moves[0], scratch.row());
            stepper.restart(moves[0]);
            double[] logAverage = scratch.row(0);
            int term = sum.terms.get(0).node() == 0 ? 1 : 0;
            for (int step = 0; step < steps; step++) {

                double[][] next = moves[step + 1];
                for (int asset = 0; asset < next.length; asset++) next[asset] = scratch.row();
                stepper.advance(step, moves[step], next);
                for (; term < sum.terms.size() && sum.terms.get(term).node() == step + 1; term++) {
                    Rows.addScaled(sum.shares[term], move(sum.terms.get(term)), logAverage);
                }
            }
            Rows.addScaled(-1, move(sum.lone), logAverage);
            Rows.affine(-1 / sum.deviation, logAverage, sum.pin, toPin);
        }

        private double[] move(LognormalSum.Term term) {
            return moves[term.node()][term.asset()];
        }
    }
}
