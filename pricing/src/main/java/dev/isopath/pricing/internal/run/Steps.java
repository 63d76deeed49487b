package dev.isopath.pricing.internal.run;

import dev.isopath.engine.internal.run.BlockRunner;
import dev.isopath.pricing.Settings;
import dev.isopath.pricing.internal.contract.Contract;
import dev.isopath.pricing.internal.estimator.Simulation;
import dev.isopath.pricing.internal.market.Grid;
import dev.isopath.pricing.internal.market.TradeMarket;
import dev.isopath.pricing.internal.path.PathEstimator;

/**
 * The times on which a trade's own payoff is simulated.
 *
 * @param bias a bound on what their spacing does to its price
 */
public record Steps(Grid grid, double bias) {
    static Steps of(Contract contract, TradeMarket market, Settings settings, BlockRunner runner, Pulse pulse) {
        Simulation textbook = new Simulation(contract, market, market.coarsestFor(contract.grid(market)), true);
        PathEstimator estimator = textbook.estimator(market);
        if (!estimator.rehearse(runner).findings().isApproximate()) return new Steps(textbook.grid(), 0);
        boolean everywhere = !estimator.model().stepsExactly();
        StepChoice choice = StepChoice.among(
                level -> new Simulation(contract, market, textbook.grid().refined(level, everywhere), false),
                market,
                settings,
                contract.scale(market),
                runner,
                pulse);
        return new Steps(choice.simulation().grid(), choice.bias());
    }
}
