package dev.isopath.pricing.internal.path;

import dev.isopath.engine.internal.kernel.Kernels;
import dev.isopath.engine.internal.model.Model;
import dev.isopath.engine.internal.random.Draws;
import dev.isopath.engine.internal.random.ShockPlan;
import dev.isopath.engine.internal.run.BlockRunner;
import dev.isopath.engine.internal.run.Estimator;
import dev.isopath.pricing.internal.contract.Contract;
import dev.isopath.pricing.internal.contract.Watch;
import dev.isopath.pricing.internal.market.Grid;
import dev.isopath.pricing.internal.market.TradeMarket;
import dev.isopath.pricing.payoff.Paths;

/** The discounted cash of a product as written, on simulated paths. */
public record PathEstimator(Contract contract, TradeMarket market, Grid grid, Model model, ShockPlan shocks)
        implements Estimator {
    /**
     * A payoff's run on one block.
     *
     * @param value of the first path, which is that of every path unless the payoff is random
     */
    public record Rehearsal(double value, Findings findings) {}

    /** Takes a control's discounted cash off each path's value. */
    public interface Deduction {
        void deduct(Paths paths, Kernels kernels, double[] values);
    }

    /** This estimator less a control on the same paths. Each sample must start at the start of its block's draws. */
    public Estimator less(Deduction control) {
        return new Estimator() {
            @Override
            public Sampler sampler(Draws draws) {
                Block block = new Block(PathEstimator.this, draws, new Findings(false));
                if (contract.watches().stream().noneMatch(Watch::isContinuous))
                    block.assets().forgetOldNodes();
                return values -> {
                    block.sample(values);
                    control.deduct(block, draws.scratch().kernels(), values);
                };
            }

            @Override
            public long size() {
                return PathEstimator.this.size();
            }
        };
    }

    @Override
    public Sampler sampler(Draws draws) {
        return new Block(this, draws, new Findings(false));
    }

    /** Past dates count, since a payoff may ask for a row of each. */
    @Override
    public long size() {
        long past = contract.watches().stream().mapToLong(Watch::datesKnown).sum();
        long rows = (long) grid.steps() * model.factors().size();
        return (keepsVariances() ? 2 * rows : rows) + past / 2 + 1;
    }

    /** Whether each step's variance must be kept for a continuous watch, since it differs from path to path. */
    boolean keepsVariances() {
        return !model.stepsExactly() && contract.watches().stream().anyMatch(Watch::isContinuous);
    }

    /** Runs the payoff once. Whatever is wrong with the trade's terms or its past is refused here. */
    public Rehearsal rehearse(BlockRunner runner) {
        return runner.onFirstBlock(size(), draws -> {
            Findings findings = new Findings(true);
            double[] values = draws.scratch().row();
            new Block(this, draws, findings).sample(values);
            return new Rehearsal(values[0], findings);
        });
    }
}
