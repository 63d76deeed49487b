package dev.isopath.pricing.internal.ageing;

import static dev.isopath.engine.internal.kernel.Rows.LANES;

import dev.isopath.engine.internal.kernel.Rows;
import dev.isopath.engine.internal.kernel.Scratch;
import dev.isopath.engine.internal.model.Correlation;
import dev.isopath.engine.internal.model.Model;
import dev.isopath.engine.internal.random.Bridge;
import dev.isopath.engine.internal.random.Draws;
import dev.isopath.engine.internal.random.ShockPlan;
import dev.isopath.engine.internal.random.Shocks;
import dev.isopath.engine.internal.run.Estimator;
import dev.isopath.pricing.internal.contract.Contract;
import dev.isopath.pricing.internal.market.Grid;
import dev.isopath.pricing.internal.market.Quotes;
import dev.isopath.pricing.internal.market.TradeMarket;
import dev.isopath.pricing.internal.path.PathEstimator;
import dev.isopath.pricing.market.Asset;
import dev.isopath.pricing.market.Correlations;
import dev.isopath.pricing.market.Market;
import dev.isopath.pricing.payoff.Cashflows;
import dev.isopath.pricing.payoff.Paths;
import dev.isopath.pricing.payoff.Product;
import dev.isopath.pricing.payoff.Timeline;
import dev.isopath.pricing.payoff.Underlying;
import dev.isopath.pricing.terms.Schedule;
import dev.isopath.pricing.terms.Time;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;

/**
 * One thread's simulation of a trade from one date of the scenarios on, under the trade's own model.
 *
 * <p>The first step of its grid leaps from today to that date, and lands on the scenarios. A block of paths serves
 * {@value #SCENARIOS} scenarios, one a replicate, so that each scenario has a Sobol sequence of its own.
 */
final class Onward implements Product, Model {
    static final int SCENARIOS = Draws.REPLICATES;
    static final int PATHS_A_BLOCK = LANES / SCENARIOS;

    /** What the threads share of one date. */
    record Plan(Grid grid, Model model, ShockPlan shocks) {
        /** Keeps the steps of today's grid that are after the date. */
        static Plan of(TradeMarket market, Grid today, double time) {
            DoubleStream later = Arrays.stream(today.from(0)).filter(node -> node > time + Life.INSTANT);
            Grid grid = Grid.through(DoubleStream.concat(DoubleStream.of(time), later), node -> false);
            double[] times = grid.from(0);
            Model model = market.model(times);
            double[] clock = Arrays.copyOfRange(times, 1, times.length);
            ShockPlan bridged = new Bridge(clock, model.factors().size()).on(clock);
            return new Plan(grid, model, (draws, source, factor) -> new AfterLeap(bridged.open(draws, source, factor)));
        }

        /** The steps times the factors of a path. */
        long size() {
            return (long) grid.steps() * model.factors().size();
        }
    }

    private final Model model;
    private final Lived lived;
    private final Splice splice;
    private final Draws draws;
    private final Timeline timeline;
    private final Estimator.Sampler sampler;
    private final int[] scenarios = new int[LANES];
    private final double[][] starts;
    private final double[] paid = Rows.create();
    private final double[] values = Rows.create();
    private final double[] ownMeans;
    private final double[] scenarioMeans;
    private List<double[]> state = List.of();

    Onward(Life life, Plan plan, Lived lived, Splice splice, Draws draws) {
        this.lived = lived;
        this.splice = splice;
        this.draws = draws;
        model = plan.model();
        TradeMarket market = life.market();
        ownMeans = model.meanState(lived.time());
        scenarioMeans =
                life.scenarios().joint().meanState(market.assets().get(0).name(), lived.time());
        List<Timeline.Observation> observations = splice.observationsToCome();
        Map<String, Asset> standIns = new HashMap<>();
        for (Quotes asset : market.assets()) {
            observations.add(Life.observation(Underlying.of(asset.name()), Schedule.at(Time.years(lived.time()))));
            standIns.put(asset.name(), Asset.of(asset.name(), "", asset.spot()));
        }
        timeline = Life.timeline(observations, plan.grid().end() + Life.INSTANT);
        starts = new double[market.assets().size()][LANES];
        Contract rest = new Contract(this, new Market(Optional.empty(), standIns, Map.of(), Correlations.NONE));
        sampler = new PathEstimator(rest, market, plan.grid(), this, plan.shocks()).sampler(draws);
    }

    /**
     * The mean value of some scenarios, given by their lanes, over a range of blocks of paths.
     *
     * @param origin is combined with each block's number by exclusive or, which maps a Sobol net to another
     */
    double[] means(int[] lanes, long origin, int firstBlock, int blocks) {
        for (int p = 0; p < LANES; p++) scenarios[p] = lanes[p % SCENARIOS % lanes.length];
        for (int asset = 0; asset < starts.length; asset++) {
            lived.spotsLessDividends(asset, values);
            for (int p = 0; p < LANES; p++) starts[asset][p] = values[scenarios[p]];
            draws.scratch().kernels().log(starts[asset], starts[asset]);
        }
        state = lived.modelState();
        double[] sums = Rows.create();
        for (long block = firstBlock; block < firstBlock + blocks; block++) {
            draws.scratch().release(0);
            draws.start(origin ^ block);
            sampler.sample(paid);
            Rows.addScaled(1.0 / (blocks * PATHS_A_BLOCK), values, sums);
        }
        double[] means = new double[SCENARIOS];
        for (int p = 0; p < LANES; p++) means[p % SCENARIOS] += sums[p];
        return means;
    }

    @Override
    public Timeline timeline() {
        return timeline;
    }

    @Override
    public void pay(Paths paths, Cashflows out) {
        splice.value(scenarios, new Splice.Future(paths, out, paid), values);
    }

    @Override
    public List<String> factors() {
        return model.factors();
    }

    @Override
    public double start(int asset) {
        return model.start(asset);
    }

    @Override
    public Correlation correlation() {
        return model.correlation();
    }

    @Override
    public boolean stepsExactly() {
        return model.stepsExactly();
    }

    @Override
    public boolean isCertain() {
        return false;
    }

    @Override
    public Evolution evolution(Scratch scratch) {
        Evolution own = model.evolution(scratch);
        return new Evolution() {
            @Override
            public void advance(int step, double[][] shocks, double[][] from, double[][] to) {
                own.advance(step, shocks, from, to);
                if (step == 0) land(own.state(), to);
            }

            @Override
            public void variance(int step, int asset, double[] out) {
                own.variance(step, asset, out);
            }

            @Override
            public void skew(int step, int asset, double[] out) {
                own.skew(step, asset, out);
            }

            @Override
            public List<double[]> state() {
                return own.state();
            }
        };
    }

    /**
     * The scenarios' state is scaled to the mean that the trade's own parameters give it, as their prices are to its
     * spot. Where they have none, it is that mean.
     */
    private void land(List<double[]> own, double[][] logs) {
        for (int asset = 0; asset < logs.length; asset++) Rows.copy(starts[asset], logs[asset]);
        for (int i = 0; i < own.size(); i++) {
            if (own.size() == state.size()) {
                double ratio = ownMeans[i] / scenarioMeans[i];
                for (int p = 0; p < LANES; p++) own.get(i)[p] = ratio * state.get(i)[scenarios[p]];
            } else {
                Arrays.fill(own.get(i), ownMeans[i]);
            }
        }
    }

    /** Shocks that spend none on the leap. */
    private static final class AfterLeap implements Shocks {
        private final double[] none = Rows.create();
        private final Shocks shocks;
        private boolean leapt;

        AfterLeap(Shocks shocks) {
            this.shocks = shocks;
        }

        @Override
        public void restart() {
            shocks.restart();
            leapt = false;
        }

        @Override
        public double[] next() {
            if (leapt) return shocks.next();
            leapt = true;
            return none;
        }
    }
}
