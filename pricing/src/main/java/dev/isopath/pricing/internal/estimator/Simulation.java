package dev.isopath.pricing.internal.estimator;

import dev.isopath.engine.internal.model.Model;
import dev.isopath.engine.internal.random.Bridge;
import dev.isopath.engine.internal.random.ShockPlan;
import dev.isopath.engine.internal.run.BlockRunner;
import dev.isopath.engine.internal.run.Estimator;
import dev.isopath.pricing.internal.contract.Contract;
import dev.isopath.pricing.internal.contract.Watch;
import dev.isopath.pricing.internal.market.Grid;
import dev.isopath.pricing.internal.market.TradeMarket;
import dev.isopath.pricing.internal.path.PathEstimator;
import dev.isopath.pricing.product.AsianOption;
import java.util.Optional;
import java.util.function.DoubleSupplier;
import java.util.function.Function;

/** The generic estimator of one trade: its own payoff on simulated paths, with plain or Sobol shocks. */
public final class Simulation {
    private final Contract contract;
    private final Grid grid;
    private final Optional<Bridge> bridge;
    private final Optional<Function<TradeMarket, Control>> control;
    private final String name;
    private final boolean isLognormal;

    public Simulation(Contract contract, TradeMarket market, Grid grid, boolean plain) {
        this.contract = contract;
        this.grid = grid;
        isLognormal = market.isLognormal();
        bridge = plain
                ? Optional.empty()
                : Optional.of(new Bridge(grid.from(0), model(market).factors().size()));
        control = plain ? Optional.empty() : HestonOptions.control(contract, market);
        name = plain ? "plain" : control.isPresent() ? "sobol+control" : "sobol";
    }

    public Grid grid() {
        return grid;
    }

    public PathEstimator estimator(TradeMarket market) {
        return new PathEstimator(contract, market, grid, model(market), shocks(market));
    }

    /** What is simulated: the payoff, less any control. */
    public Estimator simulated(TradeMarket market) {
        return lessControl(estimator(market));
    }

    /** What a coarser simulation simulates, on the Brownian paths of this one. */
    public Estimator coupled(Simulation coarse, TradeMarket market) {
        ShockPlan merged = shocks(market).merged(grid.from(market.now()), coarse.grid.from(market.now()));
        return lessControl(new PathEstimator(contract, market, coarse.grid, coarse.model(market), merged));
    }

    /** What its steps are known to leave at most, as a fraction of the deviation of a path's value; or infinity. */
    public double biasBound(TradeMarket market) {
        return isLognormal ? DividendBias.bound(contract, market, grid) : HestonBias.bound(contract, market, grid);
    }

    /** A valuer whose error includes a bound on the bias from its time steps. */
    public Valuer valuer(double stepBias, DoubleSupplier ceiling) {
        double horizon = isLognormal || !(contract.product() instanceof AsianOption)
                ? contract.watches().stream()
                        .flatMapToDouble(Watch::future)
                        .min()
                        .orElseThrow()
                : Formulas.horizon(contract.watches().get(0), grid);
        return new Valuer(name, new Smoothness(Smoothness.Kind.ROUGH, horizon), false, market -> {
            Plan known = control.map(of -> of.apply(market).value().get()).orElse(Plan.exact(0));
            return new Plan(known.known(), Optional.of(simulated(market)), stepBias + known.bias(), 0, ceiling);
        });
    }

    /** The valuer of a payoff that reads nothing random. A bump may change that, as one of a volatility of 0 does. */
    public Valuer certain(BlockRunner runner) {
        Smoothness smoothness = new Smoothness(Smoothness.Kind.EXACT, grid.steps() > 0 ? grid.time(1) : 1);
        return new Valuer("exact", smoothness, false, market -> {
            PathEstimator estimator = estimator(market);
            PathEstimator.Rehearsal rehearsal = estimator.rehearse(runner);
            return rehearsal.findings().isRandom()
                    ? Plan.simulating(0, estimator, () -> Double.POSITIVE_INFINITY)
                    : Plan.exact(rehearsal.value());
        });
    }

    private Estimator lessControl(PathEstimator payoff) {
        return payoff.less(
                control.map(of -> of.apply(payoff.market()).deduction()).orElse((paths, kernels, values) -> {}));
    }

    private Model model(TradeMarket market) {
        return market.model(grid.from(market.now()));
    }

    private ShockPlan shocks(TradeMarket market) {
        return bridge.map(found -> found.on(grid.from(market.now()))).orElse(ShockPlan.PSEUDO_RANDOM);
    }
}
