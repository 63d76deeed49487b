package dev.isopath.pricing.internal.ageing;

import dev.isopath.engine.internal.model.Correlation;
import dev.isopath.engine.internal.random.Draws;
import dev.isopath.engine.internal.random.ShockPlan;
import dev.isopath.engine.internal.run.BlockRunner;
import dev.isopath.engine.internal.run.Crew;
import dev.isopath.engine.internal.run.Estimator;
import dev.isopath.engine.internal.run.ScratchPool;
import dev.isopath.pricing.internal.contract.Contract;
import dev.isopath.pricing.internal.contract.Watch;
import dev.isopath.pricing.internal.market.Grid;
import dev.isopath.pricing.internal.market.MarketReading;
import dev.isopath.pricing.internal.market.Quotes;
import dev.isopath.pricing.internal.market.TradeMarket;
import dev.isopath.pricing.internal.path.PathEstimator;
import dev.isopath.pricing.internal.scenario.DailyScenarios;
import dev.isopath.pricing.internal.scenario.Workers;
import dev.isopath.pricing.market.Asset;
import dev.isopath.pricing.market.Correlations;
import dev.isopath.pricing.market.Dividend;
import dev.isopath.pricing.market.Market;
import dev.isopath.pricing.payoff.Cashflows;
import dev.isopath.pricing.payoff.Past;
import dev.isopath.pricing.payoff.Paths;
import dev.isopath.pricing.payoff.Product;
import dev.isopath.pricing.payoff.Timeline;
import dev.isopath.pricing.payoff.Underlying;
import dev.isopath.pricing.terms.Limits;
import dev.isopath.pricing.terms.Schedule;
import dev.isopath.pricing.terms.Time;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.DoublePredicate;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One trade's passage through the scenarios: what it observes of them, from today to each date of revaluation. */
final class Life {
    /** Times closer than this, in years, are one time. */
    static final double INSTANT = 4 * Grid.SAME_TIME;

    /** One thread's part in a walk. It is shown each block on each date, in the order of the dates. */
    interface Visitor {
        void visit(int block, Lived lived);
    }

    private final Contract contract;
    private final TradeMarket market;
    private final DailyScenarios scenarios;
    private final Workers workers;
    private final int dates;
    private final double[] ratios;
    private final Market scaled;
    private final TradeMarket replayed;
    private final Correlation correlation;
    private final Schedule onDates;

    /** By watch: its dates up to the last revaluation, or each piece of its window between two revaluations. */
    private final List<List<Schedule>> elapsed = new ArrayList<>();

    private final Timeline timeline;
    private final Grid grid;

    /** Follows a trade over the first few of the scenarios' dates. */
    Life(Contract contract, TradeMarket market, DailyScenarios scenarios, int dates, Workers workers) {
        this.contract = contract;
        this.market = market;
        this.scenarios = scenarios;
        this.dates = dates;
        this.workers = workers;
        Market whole = scenarios.joint().market();
        List<String> names = market.assets().stream().map(Quotes::name).toList();
        double[] spotRatios = market.assets().stream()
                .mapToDouble(own -> own.spot() / whole.asset(own.name()).spot())
                .toArray();
        Map<String, Asset> assets = new HashMap<>();
        for (int i = 0; i < spotRatios.length; i++)
            assets.put(names.get(i), scaled(whole.asset(names.get(i)), spotRatios[i]));
        scaled = new Market(whole.date(), assets, whole.rates(), Correlations.NONE);
        // Dividends after its expiry would hold still a part of the price that moves in the trade's own model.
        MarketReading reading = new MarketReading(scaled, names);
        double horizon = scenarios.joint().grid().end();
        double expiry = contract.years(contract.timeline().expiry());
        TradeMarket toHorizon = reading.upTo(horizon, false, false, note -> {});
        replayed = expiry < horizon ? reading.upTo(expiry, false, false, note -> {}) : toHorizon;
        ratios = new double[spotRatios.length];
        Arrays.setAll(ratios, i -> spotRatios[i] * (replayed.spotLessDividends(i) / toHorizon.spotLessDividends(i)));
        correlation = scenarios.joint().correlation(names);
        onDates = listed(IntStream.range(0, dates).mapToDouble(scenarios::time));
        List<Timeline.Observation> observations = new ArrayList<>();
        for (String name : names) observations.add(observation(Underlying.of(name), onDates));
        for (Watch watch : contract.watches()) {
            List<Schedule> pieces = pieces(watch);
            elapsed.add(pieces);
            for (Schedule piece : pieces)
                observations.add(observation(watch.observation().underlying(), piece));
        }
        timeline = timeline(observations, scenarios.time(dates - 1) + INSTANT);
        grid = grid();
    }

    static Schedule listed(DoubleStream times) {
        return new Schedule.Listed(times.mapToObj(Time::years).toList());
    }

    static Timeline.Observation observation(Underlying underlying, Schedule schedule) {
        return new Timeline.Observation(underlying, schedule, Past.FROM_FIXINGS);
    }

    static Timeline timeline(List<Timeline.Observation> observations, double end) {
        Time last = Time.years(Math.min(end, Limits.YEARS_WITH_LEAP_DAYS));
        return new Timeline(last, last, observations, List.of(), OptionalDouble.empty());
    }

    /** The dates of a dated watch that are after a time. */
    static DoubleStream after(Watch watch, double time) {
        return watch.future().filter(date -> date > time + INSTANT);
    }

    Contract contract() {
        return contract;
    }

    TradeMarket market() {
        return market;
    }

    DailyScenarios scenarios() {
        return scenarios;
    }

    int dates() {
        return dates;
    }

    double time(int date) {
        return scenarios.time(date);
    }

    /** Whether the trade has nothing left to observe after a date, so that each scenario settles its cash. */
    boolean isSettled(int date) {
        return contract.watches().stream().allMatch(watch -> watch.end() <= time(date) + INSTANT);
    }

    Schedule onDates() {
        return onDates;
    }

    List<Schedule> elapsed(int watch) {
        return elapsed.get(watch);
    }

    /**
     * Shows every block to a visitor, on several threads.
     *
     * @param bytes the heap that one visitor takes
     */
    void walk(long bytes, Supplier<Visitor> visitors) {
        long rows = (long) grid.steps() * ratios.length
                + 8L * timeline.observations().size();
        long all = bytes + BlockRunner.bytes(rows, 1) + scenarios.trackBytes() * ratios.length;
        workers.crew()
                .forEach(
                        scenarios.blocks(),
                        () -> new Hand(visitors.get(), workers.scratch().lend(all)));
    }

    void check() {
        workers.check();
    }

    /** Only prices are replayed, so the asset needs no model. */
    private static Asset scaled(Asset asset, double ratio) {
        return Asset.of(asset.name(), asset.currency(), asset.spot() * ratio)
                .withDividends(asset.dividends().stream()
                        .map(dividend -> new Dividend(dividend.exDate(), dividend.amount() * ratio))
                        .toList());
    }

    private List<Schedule> pieces(Watch watch) {
        double last = time(dates - 1);
        if (!watch.isContinuous()) {
            double[] times =
                    watch.future().filter(time -> time <= last + INSTANT).toArray();
            return times.length == 0 ? List.of() : List.of(listed(Arrays.stream(times)));
        }
        List<Schedule> pieces = new ArrayList<>();
        for (int date = 0; date < dates; date++) {
            double from = Math.max(watch.start(), date == 0 ? 0 : time(date - 1));
            double to = Math.min(watch.end(), time(date));
            if (to > from + INSTANT) pieces.add(Schedule.continuous(Time.years(from), Time.years(to)));
        }
        return pieces;
    }

    private Grid grid() {
        double last = time(dates - 1);
        List<Watch> windows =
                contract.watches().stream().filter(Watch::isContinuous).toList();
        DoublePredicate inWindow = time -> windows.stream().anyMatch(w -> w.start() < time && time < w.end());
        DoubleStream days = windows.isEmpty()
                ? DoubleStream.empty()
                : Arrays.stream(scenarios.joint().grid().from(0));
        DoubleStream own = DoubleStream.concat(
                IntStream.range(0, dates).mapToDouble(this::time),
                contract.watches().stream().flatMapToDouble(Watch::future));
        return Grid.through(
                DoubleStream.concat(own, days.filter(inWindow)).filter(time -> time <= last + INSTANT), time -> false);
    }

    /** To the engine this is a product that observes the elapsed part of the trade. Its payoff is the visit. */
    private final class Hand implements Crew.Hand, Product {
        private final Visitor visitor;
        private final ScratchPool.Loan loan;
        private final Draws draws;
        private final Replay replay;
        private final Lived lived;
        private Estimator.@Nullable Sampler sampler;
        private int block;

        Hand(Visitor visitor, ScratchPool.Loan loan) {
            this.visitor = visitor;
            this.loan = loan;
            // The other seed keeps the scenarios' extremes between days apart from those of the valuations.
            draws = new Draws(~scenarios.joint().seed(), false, loan.scratch());
            replay = new Replay(scenarios, replayed, ratios, correlation, grid, draws);
            lived = new Lived(Life.this, replay, loan.scratch().kernels());
        }

        @Override
        public void work(int block) {
            check();
            this.block = block;
            if (sampler == null) {
                sampler = new PathEstimator(new Contract(this, scaled), replayed, grid, replay, ShockPlan.PSEUDO_RANDOM)
                        .sampler(draws);
            }
            loan.scratch().release(0);
            replay.load(block);
            draws.start(block);
            sampler.sample(loan.scratch().row());
        }

        @Override
        public Timeline timeline() {
            return timeline;
        }

        @Override
        public void pay(Paths paths, Cashflows out) {
            for (int date = 0; date < dates; date++) {
                lived.moveTo(date, paths);
                visitor.visit(block, lived);
            }
        }

        @Override
        public void close() {
            loan.close();
        }
    }
}
