package dev.isopath.pricing.internal.smile;

import dev.isopath.engine.internal.kernel.Normal;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Fits the slice that ends at one expiry, by least squares in volatility points.
 *
 * <p>Any slice gives prices that are free of arbitrage, so quotes that hold some cannot be met. A small charge on
 * curvature leaves a smooth smile as it is. The misses that remain then measure the noise in the quotes, and the charge
 * is raised in proportion, so that the fit does not chase noise with spikes.
 */
final class SliceFit {
    /** Quotes more standard deviations out than this have almost no value, and count for less the further they are. */
    static final double WING = 3.5;

    /** In volatility points, for a unit of curvature of the log volatility over one standard deviation. */
    private static final double LEAST_STIFFNESS = 0.01;

    private static final double MOST_STIFFNESS = 0.3;
    /** The stiffness for each point of root mean square miss that the least one leaves. */
    private static final double STIFFNESS_A_POINT = 1.5;
    /** How far the log volatility may stray from the level at the money before it is charged for. */
    private static final double FREE_RANGE = 2;

    /** A turn at an outer quote costs this much more, since that one quote would otherwise set a whole wing. */
    private static final double EDGE = 5;

    private static final int MOST_KNOTS = 24;
    /** In standard deviations. */
    private static final double CLOSEST_KNOTS = 0.05;

    private static final double FARTHEST_KNOT = 4.5;
    /** A time value that is lost, as a fraction of the standard deviation. */
    private static final double NO_VALUE = 1e-8;

    /** A slice, and the stiffness that it was fitted with. */
    record Fitted(Slice slice, double stiffness) {}

    private final ForwardEquation equation;
    private final double start;
    private final double deviation;
    private final double level;
    private final double[] knots;

    /** Sets the knots and the scales, which then stay as they are under shifted quotes. */
    SliceFit(ForwardEquation equation, Optional<Smile> before, Smile smile) {
        this.equation = equation;
        start = before.map(Smile::time).orElse(0.0);
        double volatility = smile.atTheMoney();
        deviation = volatility * Math.sqrt(smile.time());
        double earlier = before.map(Smile::atTheMoney).orElse(0.0);
        double forwardVariance = (deviation * deviation - earlier * earlier * start) / (smile.time() - start);
        level = StrictMath.log(Math.max(forwardVariance, volatility * volatility / 10)) / 2;
        knots = knots(smile);
    }

    /** At the quotes, thinned where they crowd, and one more on each side that carries the slope on. */
    private double[] knots(Smile smile) {
        double[] usable = IntStream.range(0, smile.size())
                .filter(quote -> smile.distance(quote) < FARTHEST_KNOT)
                .mapToDouble(smile::moneyness)
                .toArray();
        if (usable.length < 2) return new double[] {0};
        int stride = (usable.length + MOST_KNOTS - 1) / MOST_KNOTS;
        DoubleStream.Builder kept = DoubleStream.builder().add(usable[0] - deviation);
        double last = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < usable.length; i++) {
            boolean due = i % stride == 0 || i == usable.length - 1;
            if (due && usable[i] > last + CLOSEST_KNOTS * deviation) {
                last = usable[i];
                kept.add(last);
            }
        }
        return kept.add(last + deviation).build().toArray();
    }

    /** The best slice, given the time values at its start and the slice that led to them. */
    Fitted fit(Smile smile, double[] before, Optional<Slice> earlier) {
        Fitted closest = refit(smile, before, new Fitted(guess(smile, earlier), LEAST_STIFFNESS));
        double squares = new Misses(smile, before).of(closest.slice).reduce(0, (sum, miss) -> sum + miss * miss);
        double stiffness = Math.min(MOST_STIFFNESS, STIFFNESS_A_POINT * Math.sqrt(squares / smile.size()));
        return stiffness > LEAST_STIFFNESS ? refit(smile, before, new Fitted(closest.slice, stiffness)) : closest;
    }

    /** The best slice near another, at its stiffness. */
    Fitted refit(Smile smile, double[] before, Fitted near) {
        return new Fitted(search(new Misses(smile, before), near.slice, near.stiffness), near.stiffness);
    }

    /** A first guess. A lone quote says nothing of the skew, and so keeps that of the slice before. */
    private Slice guess(Smile smile, Optional<Slice> before) {
        if (knots.length == 1 && before.isPresent()) {
            return before.get().scaled(level - StrictMath.log(before.get().variance(0)) / 2);
        }
        double[] logs = Arrays.stream(knots)
                .map(k -> smile.volatilityAt(smile.forward() * StrictMath.exp(k)) / smile.atTheMoney())
                .map(ratio -> level + 1.5 * StrictMath.log(ratio))
                .toArray();
        return new Slice(knots, logs);
    }

    private Slice search(Misses misses, Slice guess, double stiffness) {
        if (knots.length == 1) {
            double atTheMoney = StrictMath.log(guess.variance(0)) / 2;
            UnaryOperator<double[]> residuals = log -> DoubleStream.concat(
                            misses.of(guess.scaled(log[0] - atTheMoney)), DoubleStream.of(stray(log[0])))
                    .toArray();
            return guess.scaled(LeastSquares.minimise(residuals, new double[] {atTheMoney})[0] - atTheMoney);
        }
        UnaryOperator<double[]> residuals =
                logs -> DoubleStream.concat(misses.of(new Slice(knots, logs)), charges(logs, stiffness))
                        .toArray();
        return new Slice(knots, LeastSquares.minimise(residuals, guess.logVolatilities()));
    }

    private DoubleStream charges(double[] logs, double stiffness) {
        DoubleStream curvatures = IntStream.range(1, knots.length - 1).mapToDouble(i -> {
            double left = (knots[i] - knots[i - 1]) / deviation;
            double right = (knots[i + 1] - knots[i]) / deviation;
            double turn = (logs[i + 1] - logs[i]) / right - (logs[i] - logs[i - 1]) / left;
            double dearness = i == 1 || i == knots.length - 2 ? EDGE : 1;
            return dearness * stiffness * turn / Math.sqrt((left + right) / 2);
        });
        // Of slopes that fit equally well, as with two close quotes, the flattest is taken.
        double slope = LEAST_STIFFNESS / 10 * (logs[logs.length - 1] - logs[0]);
        return DoubleStream.concat(
                DoubleStream.concat(curvatures, DoubleStream.of(slope)),
                Arrays.stream(logs).map(this::stray));
    }

    private double stray(double log) {
        double excess = Math.max(0, Math.abs(log - level) - FREE_RANGE);
        return excess * excess;
    }

    /**
     * Each quote's miss in volatility points, to first order. It is taken from the log of the price, which is nearly
     * linear in the volatility even in the wings.
     */
    private final class Misses {
        private final double end;
        private final double[] before;
        private final double[] moneyness;
        private final double[] targets;
        private final double[] weights;

        Misses(Smile smile, double[] before) {
            this.before = before;
            end = smile.time();
            moneyness = new double[smile.size()];
            targets = new double[smile.size()];
            weights = new double[smile.size()];
            for (int i = 0; i < targets.length; i++) {
                double k = smile.moneyness(i);
                double own = smile.volatility(i) * Math.sqrt(end);
                double density = Normal.density(Math.min(smile.distance(i), WING));
                double vega = density * StrictMath.exp(k / 2 - own * own / 8) * Math.sqrt(end);
                moneyness[i] = k;
                targets[i] = TimeValue.of(k, own) + NO_VALUE * deviation;
                weights[i] = 100 * targets[i] / Math.max(vega, NO_VALUE * Math.sqrt(end));
            }
        }

        DoubleStream of(Slice slice) {
            double[] values = equation.advance(before, slice, start, end);
            return IntStream.range(0, targets.length).mapToDouble(i -> {
                double value = equation.at(values, moneyness[i]) + NO_VALUE * deviation;
                return weights[i] * StrictMath.log(value / targets[i]);
            });
        }
    }
}
