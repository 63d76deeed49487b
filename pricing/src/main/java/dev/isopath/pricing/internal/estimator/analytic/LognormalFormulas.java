package dev.isopath.pricing.internal.estimator.analytic;

import dev.isopath.engine.internal.kernel.Normal;
import dev.isopath.pricing.internal.contract.Basket;
import dev.isopath.pricing.internal.contract.LiveTrade;
import dev.isopath.pricing.internal.contract.Observable;
import dev.isopath.pricing.internal.contract.Window;
import dev.isopath.pricing.internal.estimator.Leg;
import dev.isopath.pricing.internal.estimator.LegValuer;
import dev.isopath.pricing.internal.estimator.LognormalBasket;
import dev.isopath.pricing.internal.formula.Black;
import dev.isopath.pricing.internal.formula.Corridor;
import dev.isopath.pricing.internal.formula.Quadrature;
import dev.isopath.pricing.internal.graph.Statistic;
import dev.isopath.pricing.internal.market.TimeGrid;
import dev.isopath.pricing.internal.market.TradeMarket;
import java.util.Optional;

/** The closed forms of digitals, geometric Asians and continuous lookbacks on a lognormal basket. */
public final class LognormalFormulas {
    private LognormalFormulas() {}

    public static Optional<LegValuer> of(Leg leg, LiveTrade trade) {
        TradeMarket market = trade.market();
        Basket basket = leg.leaf().basket();
        if (!market.isLognormal() || !LognormalBasket.describes(basket)) return Optional.empty();
        if (!leg.windows().stream().allMatch(window -> window.basket().equals(basket))) return Optional.empty();
        TimeGrid grid = leg.timeGrid(trade);
        LognormalBasket lognormal = new LognormalBasket(basket, market);
        boolean moves = lognormal.variances(grid.from(market.now()))[grid.steps()] > 0;
        if (leg.kind() == Leg.Kind.DIGITAL) {
            return moves && leg.isOnOne(Statistic.PRICE)
                    ? valuer(leg, grid, LognormalFormulas::digital)
                    : Optional.empty();
        }
        if (leg.isOnOne(Statistic.HIGHEST, Statistic.LOWEST)) {
            Window window = leg.leaf().window();
            boolean applies = moves
                    && window.isContinuous()
                    && grid.node(window.start()) == 0
                    && lognormal.isFlatUpTo(window.end())
                    && (leg.kind() == Leg.Kind.FORWARD || leg.sign() == side(leg.leaf()));
            return applies ? valuer(leg, grid, LognormalFormulas::lookback) : Optional.empty();
        }
        boolean twoAmounts = leg.terms().size() + (leg.constant() == 0 ? 0 : 1) <= 2;
        boolean lognormals = leg.terms().stream()
                .map(term -> term.leaf().statistic())
                .allMatch(statistic -> statistic == Statistic.GEOMETRIC_AVERAGE || statistic == Statistic.PRICE);
        return twoAmounts && lognormals ? valuer(leg, grid, LognormalFormulas::exchange) : Optional.empty();
    }

    private interface Formula {
        double value(Leg leg, LognormalBasket lognormal, TimeGrid grid, double[] times);
    }

    private static Optional<LegValuer> valuer(Leg base, TimeGrid grid, Formula formula) {
        return Optional.of(LegValuer.closedForm(
                base.horizon(),
                (leg, market) -> formula.value(
                        leg, new LognormalBasket(leg.leaf().basket(), market), grid, grid.from(market.now()))));
    }

    private static double digital(Leg leg, LognormalBasket lognormal, TimeGrid grid, double[] times) {
        double gap = lognormal.means(times)[grid.steps()] - StrictMath.log(Math.max(0, leg.strike()));
        return Normal.cdf(leg.sign() * gap / Math.sqrt(lognormal.variances(times)[grid.steps()]));
    }

    /** A price and a geometric average are both lognormal, so an option on one against the other or a strike is Black's. */
    private static double exchange(Leg leg, LognormalBasket lognormal, TimeGrid grid, double[] times) {
        double[] amounts = {leg.constant(), leg.constant()};
        double[] variances = lognormal.variances(times);
        // By step, what a move in it adds to the log of the ratio of the two: at its end, and spread evenly through it.
        double[] atEnd = new double[grid.steps()];
        double[] within = new double[grid.steps()];
        for (int i = 0; i < leg.terms().size(); i++) {
            LogExposure own = LogExposure.of(leg.terms().get(i).leaf(), lognormal, grid, times);
            amounts[i] = leg.terms().get(i).weight()
                    * StrictMath.exp(own.mean + variance(own.atEnd, own.within, variances) / 2);
            for (int step = 0; step < atEnd.length; step++) {
                atEnd[step] += (1 - 2 * i) * own.atEnd[step];
                within[step] += (1 - 2 * i) * own.within[step];
            }
        }
        if (leg.kind() == Leg.Kind.FORWARD) return amounts[0] + amounts[1];
        double received = Math.max(amounts[0], amounts[1]);
        double paid = -Math.min(amounts[0], amounts[1]);
        if (received <= 0 || paid <= 0) return Math.max(0, received - paid);
        return Black.exchange(received, paid, variance(atEnd, within, variances));
    }

    private static double variance(double[] atEnd, double[] within, double[] variances) {
        double sum = 0;
        for (int step = 0; step < atEnd.length; step++) {
            double weight = atEnd[step] * atEnd[step] + atEnd[step] * within[step] + within[step] * within[step] / 3;
            sum += (variances[step + 1] - variances[step]) * weight;
        }
        return sum;
    }

    /** A weighted sum of log prices: its mean, and by step the weight that comes at or after the step's end, and inside it. */
    @SuppressWarnings("ArrayRecordComponent")
    private record LogExposure(double mean, double[] atEnd, double[] within) {
        static LogExposure of(Observable leaf, LognormalBasket lognormal, TimeGrid grid, double[] times) {
            Window window = leaf.window();
            double[] means = lognormal.means(times);
            double[] onNodes = new double[times.length];
            double[] within = new double[grid.steps()];
            if (window.isContinuous()) {
                for (int step = grid.node(window.start()); step < grid.node(window.end()); step++) {
                    within[step] = leaf.weight(0) * (times[step + 1] - times[step]);
                }
            } else {
                for (int date = 0; date < window.dates(); date++)
                    onNodes[grid.node(window.time(date))] += leaf.weight(date);
            }
            double[] atEnd = new double[grid.steps()];
            double mean = 0;
            double toCome = 0;
            for (int step = grid.steps() - 1; step >= 0; step--) {
                double beforeDrop = means[step + 1] + (within[step] == 0 ? 0 : lognormal.logDrop(times[step + 1]));
                mean += onNodes[step + 1] * means[step + 1] + within[step] * (means[step] + beforeDrop) / 2;
                atEnd[step] = toCome + onNodes[step + 1];
                toCome = atEnd[step] + within[step];
            }
            return new LogExposure(mean, atEnd, within);
        }
    }

    /** The mean of an extreme beyond a level is the integral, over levels, of the probability of reaching them. */
    private static double lookback(Leg leg, LognormalBasket lognormal, TimeGrid grid, double[] times) {
        double side = side(leg.leaf());
        double[] means = lognormal.means(times);
        double spot = StrictMath.exp(means[0]);
        boolean isForward = leg.kind() == Leg.Kind.FORWARD;
        double level = isForward ? spot : side * Math.max(side * spot, side * leg.strike());
        int end = grid.steps();
        double beyond =
                meanBeyond(side, means[0], means[end] - means[0], lognormal.variances(times)[end], level);
        return leg.size() * leg.sign() * (level - leg.strike() + side * beyond);
    }

    private static double side(Observable extreme) {
        return extreme.statistic() == Statistic.HIGHEST ? 1 : -1;
    }

    private static double meanBeyond(double side, double logSpot, double drift, double variance, double level) {
        if (level <= 0) return 0;
        double first = Math.max(0, side * (StrictMath.log(level) - logSpot));
        double range = Math.abs(drift) + variance + 9 * Math.sqrt(variance);
        // The integrand is scaled to be at most about 1.
        double logSize = side > 0 ? Math.max(0, drift + variance / 2) : 0;
        return StrictMath.exp(logSpot + logSize)
                * range
                * Quadrature.overUnitInterval(u -> {
                    double distance = first + u * range;
                    double hit = new Corridor(side * drift / variance, variance, Double.NEGATIVE_INFINITY, distance)
                            .hitProbability();
                    return hit > 0 ? StrictMath.exp(side * distance - logSize + StrictMath.log(hit)) : 0;
                });
    }
}
