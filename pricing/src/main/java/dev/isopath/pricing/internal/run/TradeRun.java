package dev.isopath.pricing.internal.run;

import dev.isopath.engine.internal.random.Draws;
import dev.isopath.engine.internal.run.BlockRunner;
import dev.isopath.engine.internal.run.Estimator;
import dev.isopath.engine.internal.run.Tally;
import dev.isopath.pricing.Estimate;
import dev.isopath.pricing.Greeks;
import dev.isopath.pricing.Method;
import dev.isopath.pricing.Settings;
import dev.isopath.pricing.Status;
import dev.isopath.pricing.Valuation;
import dev.isopath.pricing.internal.Require;
import dev.isopath.pricing.internal.contract.Contract;
import dev.isopath.pricing.internal.estimator.Ceilings;
import dev.isopath.pricing.internal.estimator.HeavyTail;
import dev.isopath.pricing.internal.estimator.PayoffRange;
import dev.isopath.pricing.internal.estimator.Plan;
import dev.isopath.pricing.internal.estimator.Simulation;
import dev.isopath.pricing.internal.estimator.Smoothness;
import dev.isopath.pricing.internal.estimator.Specialists;
import dev.isopath.pricing.internal.estimator.Valuer;
import dev.isopath.pricing.internal.greeks.Bumps;
import dev.isopath.pricing.internal.market.Grid;
import dev.isopath.pricing.internal.market.TradeMarket;
import dev.isopath.pricing.internal.path.Findings;
import dev.isopath.pricing.market.Market;
import dev.isopath.pricing.payoff.Product;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleSupplier;

/** Values one trade: rehearses its payoff, chooses a valuer, and runs paths in rounds until it has enough. */
final class TradeRun {
    /** The first round: 64 points in each replicate. Each later round doubles the paths. */
    private static final long FIRST_ROUND = 2048;

    /** Stands in for the simulated part of a plan that has none. */
    private static final Estimator NOTHING = new Estimator() {
        @Override
        public Sampler sampler(Draws draws) {
            return values -> Arrays.fill(values, 0);
        }

        @Override
        public long size() {
            return 1;
        }
    };

    private final Contract contract;
    private final Settings settings;
    private final BlockRunner runner;
    private final Pulse pulse;
    private final List<String> notes = new ArrayList<>();
    private final TradeMarket market;
    private final double scale;
    private final boolean plain;
    private Grid grid;

    private TradeRun(Contract contract, Settings settings, BlockRunner runner, Pulse pulse) {
        this.contract = contract;
        this.settings = settings;
        this.runner = runner;
        this.pulse = pulse;
        market = contract.market(settings.repairCorrelation(), notes::add);
        scale = contract.scale(market);
        Require.positive("payout", scale);
        plain = settings.method() == Method.PLAIN;
        grid = market.coarsestFor(contract.grid(market));
    }

    static Valuation value(Product product, Market market, Settings settings, BlockRunner runner, Pulse pulse) {
        Contract contract = new Contract(product, market);
        return contract.hasExpired()
                ? expired(contract, settings)
                : new TradeRun(contract, settings, runner, pulse).value();
    }

    private Valuation value() {
        Simulation textbook = new Simulation(contract, market, grid, true);
        Findings findings = textbook.estimator(market).rehearse(runner).findings();
        notes.addAll(findings.notes());
        Valuer valuer = choose(textbook, findings);
        Optional<Bumps> bumps = settings.greeks() ? Optional.of(bumps(valuer, findings)) : Optional.empty();
        List<TradeMarket> markets = bumps.map(Bumps::markets).orElse(List.of(market));
        runner.requireRoomFor((long) grid.steps() * market.assets().size(), markets.size());
        List<Plan> plans = new ArrayList<>();
        for (TradeMarket shifted : markets) {
            pulse.check();
            plans.add(valuer.plan().apply(shifted));
        }
        Measured measured = measure(plans, valuer.smoothness().kind() == Smoothness.Kind.ROUGH);
        Status status = status(measured);
        return new Valuation(
                status,
                String.join("; ", notes),
                valuer.neverNegative() ? Math.max(0, measured.price()) : measured.price(),
                measured.standardError(),
                contract.currency(),
                measured.paths(),
                valuer.name(),
                bumps.map(found -> found.greeks(measured)),
                measured.noise());
    }

    private Valuer choose(Simulation textbook, Findings findings) {
        if (!findings.isRandom()) return textbook.certain(runner);
        Optional<Valuer> specialist = plain ? Optional.empty() : Specialists.choose(contract, market);
        if (specialist.isPresent()) return specialist.get();
        DoubleSupplier ceiling = plain ? () -> Double.POSITIVE_INFINITY : () -> Ceilings.of(contract, market);
        if (!findings.isApproximate()) {
            return (plain ? textbook : new Simulation(contract, market, grid, false)).valuer(0, ceiling);
        }
        boolean everywhere = !market.isLognormal();
        StepChoice steps = StepChoice.among(
                level -> new Simulation(contract, market, textbook.grid().refined(level, everywhere), plain),
                market,
                settings,
                scale,
                runner,
                pulse);
        grid = steps.simulation().grid();
        return steps.simulation().valuer(steps.bias(), ceiling);
    }

    private Bumps bumps(Valuer valuer, Findings findings) {
        double firstStep = grid.steps() > 0 ? grid.time(1) : 1;
        return new Bumps(contract, market, valuer.smoothness(), firstStep, findings);
    }

    private Measured measure(List<Plan> plans, boolean mayJump) {
        DoubleSupplier range = () -> plain ? Double.POSITIVE_INFINITY : PayoffRange.of(contract, market);
        if (plans.stream().allMatch(plan -> plan.simulated().isEmpty())) {
            return new Measured(plans, Optional.empty(), plain, mayJump, scale, range);
        }
        List<Estimator> estimators =
                plans.stream().map(plan -> plan.simulated().orElse(NOTHING)).toList();
        long most = settings.paths().orElse(settings.maxPaths());
        if (settings.paths().isPresent()) pulse.expect((double) most);
        long first = settings.paths().isPresent() ? most : Math.min(most, FIRST_ROUND);
        Tally tally = runner.run(estimators, 0, first, pulse::afterBlock);
        while (true) {
            Measured measured = new Measured(plans, Optional.of(tally), plain, mayJump, scale, range);
            if (tally.paths() == most || meetsTolerance(measured) || measured.isBiasBound()) return measured;
            double ratio = measured.samplingError() / (settings.tolerance() * scale);
            long wanted = (long) (tally.paths() * Math.max(2, ratio * ratio));
            pulse.expect((double) (wanted >= most ? most : Math.min(most, 2 * Long.highestOneBit(wanted - 1))));
            tally.add(runner.run(estimators, tally.paths(), Math.min(most, 2 * tally.paths()), pulse::afterBlock));
        }
    }

    private boolean meetsTolerance(Measured measured) {
        return measured.isTrusted() && measured.standardError() <= settings.tolerance() * scale;
    }

    private Status status(Measured measured) {
        if (!measured.isTrusted()) {
            notes.add("the error bar cannot be trusted, since too few of the " + measured.paths()
                    + " paths decide the price: run more" + (plain ? ", or use the auto method" : ""));
        } else if (measured.paths() > 0 && HeavyTail.hidesValue(contract, market)) {
            notes.add(
                    "the error bar cannot be trusted, since Heston's parameters put much of the asset's value on paths"
                            + " too rare to simulate: check heston_rho and heston_xi, or price the put and use parity");
        } else if (settings.paths().isEmpty() && !meetsTolerance(measured)) {
            notes.add("the error is " + Require.text(measured.standardError() / scale / settings.tolerance(), 2)
                    + " times the tolerance: "
                    + (measured.paths() == settings.maxPaths() ? "raise max-paths" : "the method can do no better"));
        } else {
            return Status.OK;
        }
        return Status.UNRESOLVED;
    }

    private static Valuation expired(Contract contract, Settings settings) {
        Estimate zero = new Estimate(0, 0);
        List<Estimate> zeros = Collections.nCopies(contract.assetsAsGiven().length, zero);
        return new Valuation(
                Status.EXPIRED,
                "paid on " + contract.timeline().payment(),
                0,
                0,
                contract.currency(),
                0,
                "exact",
                settings.greeks() ? Optional.of(new Greeks(zeros, zeros, zeros, zero, zero)) : Optional.empty(),
                Valuation.Noise.NONE);
    }
}
