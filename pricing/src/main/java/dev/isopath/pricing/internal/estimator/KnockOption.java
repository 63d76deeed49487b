package dev.isopath.pricing.internal.estimator;

import static dev.isopath.pricing.internal.market.TradeMarket.logLessEscrow;

import dev.isopath.pricing.internal.barrier.DatedBarrier;
import dev.isopath.pricing.internal.barrier.Preintegration;
import dev.isopath.pricing.internal.barrier.Stake;
import dev.isopath.pricing.internal.contract.Contract;
import dev.isopath.pricing.internal.contract.Known;
import dev.isopath.pricing.internal.contract.Watch;
import dev.isopath.pricing.internal.formula.Corridor;
import dev.isopath.pricing.internal.market.Grid;
import dev.isopath.pricing.internal.market.TradeMarket;
import dev.isopath.pricing.product.Barrier;
import dev.isopath.pricing.product.BarrierOption;
import dev.isopath.pricing.product.DigitalOption;
import dev.isopath.pricing.product.EuropeanOption;
import dev.isopath.pricing.product.Knock;
import dev.isopath.pricing.product.OptionType;
import dev.isopath.pricing.product.Timing;
import dev.isopath.pricing.product.TouchOption;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;

/**
 * Barrier options, touches and digitals on one lognormal, in common terms.
 *
 * @param ifAlive paid on the payment date if no level is hit, before discounting
 * @param ifHit paid then if one is
 * @param atHit cash paid at the hit
 */
record KnockOption(
        Contract contract, Watch watch, double lower, double upper, Stake ifAlive, Stake ifHit, double atHit) {
    /** A part that can be worth no more than this share of the trade's scale is not simulated. */
    private static final double NEGLIGIBLE = 1e-16;

    static Optional<Valuer> barrier(BarrierOption product, Contract contract, TradeMarket market) {
        EuropeanOption option = product.option();
        Barrier barrier = product.barrier();
        Watch watch = contract.watch(barrier.watched(), barrier.monitoring());
        boolean hit = watch.known(market).hit(barrier.lower(), barrier.upper(), note -> {}) != Known.Hit.NONE;
        // The rehearsal has found the payoff random, so a settled barrier leaves the option alive.
        if (hit || !watch.hasFuture()) return SumOption.european(option, contract, market);
        if (!contract.basket(option.underlying()).isSameAs(watch.basket())) return Optional.empty();
        boolean atHit = product.rebateTiming() == Timing.HIT;
        Stake payoff = new Stake(option.type().sign(), option.strike(), 1, 0);
        Stake rebate = new Stake(option.type().sign(), option.strike(), 0, atHit ? 0 : product.rebate());
        boolean out = product.knock() == Knock.OUT;
        return new KnockOption(
                        contract,
                        watch,
                        barrier.lower(),
                        barrier.upper(),
                        out ? payoff : rebate,
                        out ? rebate : payoff,
                        atHit ? product.rebate() : 0)
                .valuer(market);
    }

    static Optional<Valuer> touch(TouchOption touch, Contract contract, TradeMarket market) {
        Barrier barrier = touch.barrier();
        boolean atHit = touch.timing() == Timing.HIT;
        boolean out = touch.knock() == Knock.OUT;
        return new KnockOption(
                        contract,
                        contract.watch(barrier.watched(), barrier.monitoring()),
                        barrier.lower(),
                        barrier.upper(),
                        cash(out ? touch.payout() : 0),
                        cash(out || atHit ? 0 : touch.payout()),
                        atHit ? touch.payout() : 0)
                .valuer(market);
    }

    /** A digital is a no-touch that is watched at expiry alone. */
    static Optional<Valuer> digital(DigitalOption digital, Contract contract, TradeMarket market) {
        boolean call = digital.type() == OptionType.CALL;
        return new KnockOption(
                        contract,
                        contract.watches().get(0),
                        call ? digital.strike() : Double.NEGATIVE_INFINITY,
                        call ? Double.POSITIVE_INFINITY : digital.strike(),
                        cash(digital.payout()),
                        cash(0),
                        0)
                .valuer(market);
    }

    private static Stake cash(double amount) {
        return new Stake(1, 1, 0, amount);
    }

    private Optional<Valuer> valuer(TradeMarket base) {
        if (!Lognormal.describes(watch.basket(), base)) return Optional.empty();
        Grid grid = contract.grid(base);
        double[] clock = new Lognormal(watch.basket(), base).variances(grid.from(0));
        for (int step = 0; step < grid.steps(); step++) {
            if (!(clock[step + 1] > clock[step])) return Optional.empty();
        }
        return watch.isContinuous() ? continuous(base, grid) : Optional.of(dated(base, grid));
    }

    private Optional<Valuer> continuous(TradeMarket base, Grid grid) {
        Lognormal lognormal = new Lognormal(watch.basket(), base);
        if (grid.steps() > 1 || !watch.watchesToday() || !lognormal.isFlatUpTo(grid.end())) return Optional.empty();
        // A strong drift or a narrow corridor gives the price finer features than the diffusion does.
        Corridor today = corridor(base, grid);
        double nearest = Math.min(-today.lower(), today.upper());
        double feature =
                Math.min(Math.max(0.5 / Math.abs(today.drift()), nearest / 4), (today.upper() - today.lower()) / 3);
        double horizon = grid.end() * Math.min(1, feature * feature / today.variance());
        return Optional.of(Valuer.closedForm(horizon, market -> {
            Corridor corridor = corridor(market, grid);
            double logSpot = new Lognormal(watch.basket(), market).means(grid.from(market.now()))[0];
            double value = discounted(ifAlive, market).value(logSpot, corridor::ifAlive)
                    + discounted(ifHit, market).value(logSpot, corridor::ifHit);
            double accrual = market.rates().between(market.now(), grid.end());
            return atHit == 0 ? value : value + atHit * corridor.discountedHit(accrual);
        }));
    }

    private Corridor corridor(TradeMarket market, Grid grid) {
        Lognormal lognormal = new Lognormal(watch.basket(), market);
        double[] means = lognormal.means(grid.from(market.now()));
        double variance = lognormal.variances(grid.from(market.now()))[1];
        return new Corridor(
                (means[1] - means[0]) / variance,
                variance,
                logLessEscrow(lower, 0) - means[0],
                logLessEscrow(upper, 0) - means[0]);
    }

    private Valuer dated(TradeMarket base, Grid grid) {
        int first = grid.node(watch.time(watch.datesKnown()));
        if (first == grid.steps())
            return Valuer.closedForm(grid.end(), market -> onGrid(market, grid).valueAtEndOnly());
        DatedBarrier today = onGrid(base, grid);
        Preintegration.Design design = Preintegration.Design.of(today);
        String source = new Lognormal(watch.basket(), base).source();
        boolean simulates =
                atHit != 0 || new Preintegration(today, design, source).bound() > NEGLIGIBLE * contract.scale(base);
        Function<TradeMarket, Plan> plan = market -> {
            Preintegration estimator = new Preintegration(onGrid(market, grid), design, source);
            return simulates
                    ? Plan.simulating(estimator.known(), estimator, estimator::bound)
                    : Plan.within(estimator.known(), estimator.bound());
        };
        // Far from the barrier, the price changes shape over the time that the spot takes to get near it.
        double far = Math.max(1, today.distance() / 2);
        double horizon = Math.min(grid.end(), grid.time(first) * far * far);
        if (!simulates)
            return new Valuer(Valuer.CLOSED_FORM, new Smoothness(Smoothness.Kind.EXACT, horizon), true, plan);
        Smoothness.Kind kind = design.withTwin() ? Smoothness.Kind.GENTLE : Smoothness.Kind.KINKED;
        return new Valuer(design.name(), new Smoothness(kind, horizon), true, plan);
    }

    private DatedBarrier onGrid(TradeMarket market, Grid grid) {
        Lognormal lognormal = new Lognormal(watch.basket(), market);
        double[] times = grid.from(market.now());
        double[] means = lognormal.means(times);
        double[] lowers = new double[times.length];
        double[] uppers = new double[times.length];
        double[] earlier = new double[times.length];
        Arrays.fill(lowers, Double.NEGATIVE_INFINITY);
        Arrays.fill(uppers, Double.POSITIVE_INFINITY);
        double later = atHit * market.discount(watch.end());
        Stake onLastDate = discounted(ifHit, market).plusCash(later);
        for (int date = watch.dates() - 1; date >= watch.datesKnown(); date--) {
            int node = grid.node(watch.time(date));
            double escrow = lognormal.escrow(times[node]);
            lowers[node] = logLessEscrow(lower, escrow) - means[node];
            uppers[node] = logLessEscrow(upper, escrow) - means[node];
            double cash = atHit == 0 ? 0 : atHit * market.discount(times[node]);
            earlier[node] += cash - later;
            later = cash;
        }
        return new DatedBarrier(
                lognormal.variances(times),
                lowers,
                uppers,
                means[grid.steps()],
                discounted(ifAlive, market),
                onLastDate,
                earlier);
    }

    private Stake discounted(Stake stake, TradeMarket market) {
        double discount = market.discount(contract.payment());
        return new Stake(stake.sign(), stake.strike(), discount * stake.units(), discount * stake.cash());
    }
}
