package dev.isopath.pricing.internal.estimator.barrier;

import dev.isopath.pricing.internal.contract.BarrierCases;
import dev.isopath.pricing.internal.contract.LiveGraph;
import dev.isopath.pricing.internal.contract.LiveTrade;
import dev.isopath.pricing.internal.contract.Observable;
import dev.isopath.pricing.internal.contract.Window;
import dev.isopath.pricing.internal.estimator.Leg;
import dev.isopath.pricing.internal.estimator.LognormalBasket;
import dev.isopath.pricing.internal.estimator.Plan;
import dev.isopath.pricing.internal.estimator.Smoothness;
import dev.isopath.pricing.internal.estimator.Valuer;
import dev.isopath.pricing.internal.formula.Corridor;
import dev.isopath.pricing.internal.graph.Constant;
import dev.isopath.pricing.internal.graph.Statistic;
import dev.isopath.pricing.internal.market.TimeGrid;
import dev.isopath.pricing.internal.market.TradeMarket;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Values a trade whose shape is one barrier on one lognormal, which switches between two payoffs on the final price and may pay
 * cash at its hit: barrier options and touches.
 *
 * @param ifAlive paid if no level is hit, in today's money
 * @param ifHit paid if one is
 * @param atHit cash paid at the hit
 */
public record BarrierValuer(
        TradeMarket market, Observable barrier, TerminalPayoff ifAlive, TerminalPayoff ifHit, double atHit) {
    /** A part that can be worth no more than this share of the trade's scale is not simulated. */
    private static final double NEGLIGIBLE = 1e-16;

    public static Optional<Valuer> of(LiveTrade trade) {
        if (!trade.market().isLognormal()) return Optional.empty();
        return match(trade).flatMap(base -> base.valuer(trade));
    }

    private static Optional<BarrierValuer> match(LiveTrade trade) {
        Optional<BarrierCases> cases = BarrierCases.of(trade.graph());
        if (cases.isEmpty() || !LognormalBasket.describes(cases.get().barrier().basket())) return Optional.empty();
        Observable barrier = cases.get().barrier();
        List<Observable> prices = trade.graph().observables().stream()
                .filter(leaf -> !leaf.equals(barrier))
                .toList();
        boolean onFinalPrice = prices.stream()
                .allMatch(leaf -> leaf.statistic() == Statistic.PRICE
                        && leaf.basket().equals(barrier.basket())
                        && leaf.window().end() >= barrier.window().end() - Window.INSTANT);
        if (prices.size() > 1 || !onFinalPrice) return Optional.empty();
        Optional<TerminalPayoff> ifAlive = terminal(cases.get().ifNeverHit(), trade.market());
        Optional<TerminalPayoff> ifHit = terminal(cases.get().ifHit(), trade.market());
        if (ifAlive.isEmpty() || ifHit.isEmpty() || !ifAlive.get().sharesOptionWith(ifHit.get()))
            return Optional.empty();
        double atHit = trade.graph().hitPayments().stream()
                .mapToDouble(payment -> ((Constant) payment.amount()).value())
                .reduce(0, Double::sum);
        return Optional.of(new BarrierValuer(trade.market(), barrier, ifAlive.get(), ifHit.get(), atHit));
    }

    /** Empty unless a graph pays cash and at most one option. A forward is a call struck at 0. */
    private static Optional<TerminalPayoff> terminal(LiveGraph graph, TradeMarket market) {
        Optional<List<Leg>> legs = Leg.of(graph);
        if (legs.isEmpty()) return Optional.empty();
        TerminalPayoff sum = new TerminalPayoff(1, 1, 0, 0);
        for (Leg leg : legs.get()) {
            double factor = leg.factor(market);
            TerminalPayoff part;
            if (leg.terms().isEmpty()) part = new TerminalPayoff(1, 1, 0, factor * leg.cash());
            else if (leg.kind() == Leg.Kind.FORWARD)
                part = new TerminalPayoff(1, 0, factor * leg.sign() * leg.size(), 0);
            else part = new TerminalPayoff(leg.sign(), leg.strike(), factor * leg.size(), 0);
            if ((leg.kind() == Leg.Kind.DIGITAL && part.units() != 0)
                    || part.strike() < 0
                    || !sum.sharesOptionWith(part)) return Optional.empty();
            sum = sum.plus(1, part);
        }
        return Optional.of(sum);
    }

    private Optional<Valuer> valuer(LiveTrade trade) {
        TimeGrid grid = trade.timeGrid();
        double[] variances = lognormal().variances(grid.from(market.now()));
        for (int step = 0; step < grid.steps(); step++) {
            if (!(variances[step + 1] > variances[step])) return Optional.empty();
        }
        return barrier.window().isContinuous() ? continuous(grid) : Optional.of(dated(grid, trade.scale()));
    }

    private Optional<Valuer> continuous(TimeGrid grid) {
        if (grid.steps() > 1 || !lognormal().isFlatUpTo(grid.end())) return Optional.empty();
        Corridor today = corridor(grid);
        double nearest = Math.min(-today.lower(), today.upper());
        if (!(nearest >= 0)) return Optional.empty();
        // A strong drift or a narrow corridor gives the price finer features than the diffusion does.
        double feature =
                Math.min(Math.max(0.5 / Math.abs(today.drift()), nearest / 4), (today.upper() - today.lower()) / 3);
        double horizon = grid.end() * Math.min(1, feature * feature / today.variance());
        return Optional.of(closedForm(horizon, grid, shifted -> Plan.exact(shifted.continuousValue(grid))));
    }

    private double continuousValue(TimeGrid grid) {
        Corridor corridor = corridor(grid);
        double logSpot = lognormal().means(grid.from(market.now()))[0];
        double value = ifAlive.value(logSpot, corridor::ifAlive) + ifHit.value(logSpot, corridor::ifHit);
        return atHit == 0
                ? value
                : value + atHit * corridor.discountedHit(market.rates().between(market.now(), grid.end()));
    }

    private Corridor corridor(TimeGrid grid) {
        double[] means = lognormal().means(grid.from(market.now()));
        double variance = lognormal().variances(grid.from(market.now()))[1];
        return new Corridor(
                (means[1] - means[0]) / variance,
                variance,
                log(barrier.lower()) - means[0],
                log(barrier.upper()) - means[0]);
    }

    private Valuer dated(TimeGrid grid, double scale) {
        int first = grid.node(barrier.window().start());
        if (first == grid.steps())
            return closedForm(
                    grid.end(), grid, shifted -> Plan.exact(shifted.onGrid(grid).valueAtEndOnly()));
        DatedBarrier today = onGrid(grid);
        Preintegration.Design design = Preintegration.Design.of(today);
        String source = lognormal().source();
        boolean simulates = atHit != 0 || new Preintegration(today, design, source).bound() > NEGLIGIBLE * scale;
        Function<BarrierValuer, Plan> plan = shifted -> {
            Preintegration estimator = new Preintegration(shifted.onGrid(grid), design, source);
            return simulates
                    ? Plan.simulating(estimator.known(), estimator, estimator::bound)
                    : Plan.within(estimator.known(), estimator.bound());
        };
        // Far from the barrier, the price changes shape over the time that the spot takes to get near it.
        double far = Math.max(1, today.distance() / 2);
        double horizon = Math.min(grid.end(), grid.time(first) * far * far);
        if (!simulates) return closedForm(horizon, grid, plan);
        Smoothness.Kind kind = design.withControl() ? Smoothness.Kind.GENTLE : Smoothness.Kind.KINKED;
        return new Valuer(
                design.name(),
                new Smoothness(kind, horizon),
                grid,
                trade -> plan.apply(match(trade).orElseThrow()));
    }

    private static Valuer closedForm(double horizon, TimeGrid grid, Function<BarrierValuer, Plan> plan) {
        return new Valuer(
                Valuer.CLOSED_FORM,
                new Smoothness(Smoothness.Kind.EXACT, horizon),
                grid,
                trade -> plan.apply(match(trade).orElseThrow()));
    }

    private DatedBarrier onGrid(TimeGrid grid) {
        Window dates = barrier.window();
        double[] times = grid.from(market.now());
        double[] means = lognormal().means(times);
        double[] lowers = new double[times.length];
        double[] uppers = new double[times.length];
        double[] earlier = new double[times.length];
        Arrays.fill(lowers, Double.NEGATIVE_INFINITY);
        Arrays.fill(uppers, Double.POSITIVE_INFINITY);
        double lower = log(barrier.lower());
        double upper = log(barrier.upper());
        double later = atHit * market.discount(dates.end());
        TerminalPayoff onLastDate = ifHit.plusCash(later);
        for (int date = dates.dates() - 1; date >= 0; date--) {
            int node = grid.node(dates.time(date));
            lowers[node] = lower - means[node];
            uppers[node] = upper - means[node];
            double cash = atHit == 0 ? 0 : atHit * market.discount(times[node]);
            earlier[node] += cash - later;
            later = cash;
        }
        return new DatedBarrier(
                lognormal().variances(times), lowers, uppers, means[grid.steps()], ifAlive, onLastDate, earlier);
    }

    private LognormalBasket lognormal() {
        return new LognormalBasket(barrier.basket(), market);
    }

    /** A level of 0 or less is put out of the price's reach. */
    private static double log(double level) {
        return Double.isInfinite(level) ? level : StrictMath.log(Math.max(level, Double.MIN_NORMAL));
    }
}
