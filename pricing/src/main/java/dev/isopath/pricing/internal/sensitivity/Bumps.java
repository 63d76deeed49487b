package dev.isopath.pricing.internal.sensitivity;

import dev.isopath.pricing.Estimate;
import dev.isopath.pricing.Greeks;
import dev.isopath.pricing.internal.contract.Contract;
import dev.isopath.pricing.internal.contract.LiveGraph;
import dev.isopath.pricing.internal.contract.LiveTrade;
import dev.isopath.pricing.internal.contract.PastUsage;
import dev.isopath.pricing.internal.contract.Seasoning;
import dev.isopath.pricing.internal.contract.Window;
import dev.isopath.pricing.internal.estimator.Smoothness;
import dev.isopath.pricing.internal.estimator.Valuer;
import dev.isopath.pricing.internal.market.ShiftedMarkets;
import dev.isopath.pricing.internal.market.TimeGrid;
import dev.isopath.pricing.internal.market.TradeMarket;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleFunction;

/** The shifted markets that a trade's Greeks need, and the differences that turn their values into Greeks. */
public final class Bumps {
    /**
     * Stencil points and steps. A smooth path value takes tiny steps, which act as derivatives along each path. A kink or
     * a jump needs long ones to keep the noise down, and then more points to keep the bias down.
     */
    private record Sizes(int spotPoints, double spotRatio, int points, double ratio) {
        static Sizes of(Smoothness.Kind kind) {
            return switch (kind) {
                case EXACT -> new Sizes(5, 0.01, 5, 0.01);
                case SMOOTH -> new Sizes(3, 1e-3, 2, 1e-6);
                case GENTLE -> new Sizes(3, 0.05, 2, 1e-5);
                case KINKED -> new Sizes(5, 0.2, 2, 1e-5);
                case ROUGH -> new Sizes(5, 0.2, 3, 0.05);
            };
        }
    }

    /**
     * One parameter's stencil.
     *
     * @param first where its shifted markets start in the list
     * @param scale on which the price changes shape in it
     */
    private record Axis(Stencil stencil, int first, double scale) {}

    /** The volatility that sizes the bumps of an asset that has none. */
    private static final double TOKEN_VOLATILITY = 0.001;

    private final Contract contract;
    private final List<LiveTrade> trades = new ArrayList<>();
    private final List<Axis> spots = new ArrayList<>();
    private final List<Axis> volatilities = new ArrayList<>();
    private final Axis rate;
    private final Axis time;
    private final boolean jumps;

    /** Sizes the bumps for the way in which a valuer's paths depend on the market. */
    public Bumps(Contract contract, LiveTrade trade, ShiftedMarkets shifted, Valuer valuer, PastUsage past) {
        this.contract = contract;
        TradeMarket base = trade.market();
        Smoothness smoothness = valuer.smoothness();
        Sizes sizes = Sizes.of(smoothness.kind());
        Edges edges = new Edges(contract, base, past);
        jumps = smoothness.kind() == Smoothness.Kind.ROUGH
                && mayJump(contract, trade.graph(), past)
                && trade.graph().windows().stream().noneMatch(Window::isContinuous);
        trades.add(trade);
        double end = Math.max(contract.years(contract.timeline().expiry()), smoothness.horizon());
        double rateScale = 1 / Math.max(contract.payment(), 1);
        double timeScale = smoothness.horizon();
        double[] narrowing = Narrowing.byCorrelation(contract, base, smoothness.horizon());
        for (int asset : contract.assetsAsGiven()) {
            double[] variances = base.variances(asset, new double[] {smoothness.horizon(), end});
            double volatility = variances[1] > 0 ? Math.sqrt(variances[1] / end) : TOKEN_VOLATILITY;
            double standardDeviation =
                    variances[0] > 0 ? Math.sqrt(variances[0]) : volatility * Math.sqrt(smoothness.horizon());
            standardDeviation *=
                    narrowing[asset] * base.assets().get(asset).dynamics().narrowing(smoothness.horizon());
            DoubleFunction<Optional<TradeMarket>> shifts =
                    shift -> shifted.spot(asset, shift).filter(edges::keepsSides);
            double spotScale = clearOfEdges(
                    StrictMath.exp(base.forward(asset).logLessCash(0)) * Math.min(standardDeviation, 0.5),
                    Narrowing.nearLevel(contract, base, asset, smoothness.horizon()),
                    shifts);
            spots.add(axis(
                    sizes.spotPoints,
                    spotScale,
                    sizes.spotRatio,
                    spotScale,
                    shift -> shifts.apply(shift)
                            .filter(edges::keepsLeaders)
                            .filter(moved -> edges.keepsDecisions(moved, shift))));
            volatilities.add(axis(
                    sizes.points,
                    narrowing[asset] * volatility,
                    sizes.ratio,
                    volatility,
                    shift -> shifted.volatility(asset, shift)));
            rateScale = Math.min(rateScale, volatility / Math.sqrt(end));
            // Where today's volatility is above the average, the price decays faster.
            double today = base.assets().get(asset).volatility().variance().slope(0);
            if (today > 0) timeScale = Math.min(timeScale, variances[0] / today);
        }
        rate = axis(sizes.points, rateScale, sizes.ratio, 1, shifted::rate);
        // Theta is today's slope, which ends at the next pillar or ex-date.
        double firstKnot =
                base.knots().filter(knot -> knot > TimeGrid.SAME_TIME).min().orElse(Double.POSITIVE_INFINITY);
        double firstStep = valuer.grid().steps() > 0 ? valuer.grid().time(1) : 1;
        time = axis(
                sizes.points,
                timeScale,
                sizes.ratio,
                firstStep / 4,
                shift -> shift < firstKnot - TimeGrid.SAME_TIME ? Optional.of(shifted.later(shift)) : Optional.empty());
    }

    /** A graph shows its jumps. An opaque payoff jumps at its levels, and one that pays cash can do nothing else. */
    private static boolean mayJump(Contract contract, LiveGraph graph, PastUsage past) {
        if (graph.opaque().isEmpty())
            return graph.nodes().stream().anyMatch(node -> node.isDiscrete() && !node.isRealised());
        return !past.levels().isEmpty()
                || !contract.timeline().levels().isEmpty()
                || contract.timeline().cashAmount().isPresent();
    }

    /** Halves a scale until two of it fit on each side of the spot, but keeps at least a share of it. */
    private static double clearOfEdges(double widest, double leastShare, DoubleFunction<Optional<TradeMarket>> shifts) {
        double finest = widest * leastShare;
        double scale = widest;
        while (scale > finest
                && (shifts.apply(2 * scale).isEmpty()
                        || shifts.apply(-2 * scale).isEmpty())) {
            scale = Math.max(finest, scale / 2);
        }
        return scale;
    }

    /** The trade on the market as it is, and then on the shifted ones. */
    public List<LiveTrade> trades() {
        return trades;
    }

    public Greeks greeks(Values values) {
        return new Greeks(
                spots.stream().map(axis -> derivative(axis, 1, values)).toList(),
                spots.stream().map(axis -> derivative(axis, 2, values)).toList(),
                volatilities.stream().map(axis -> derivative(axis, 1, values)).toList(),
                derivative(rate, 1, values),
                derivative(time, 1, values));
    }

    /** The values on the markets. */
    public interface Values {
        /** The weighted sum of each market's excess over the first, with its sampling error. */
        Estimate excess(double[] weights);

        /** How far one path moves a value by crossing a jump in the payoff. */
        double onePath();

        /** How far round-off may move one value. */
        double roundOff();

        /** A bound on the price's bias, which is taken to change shape no faster than the price. */
        double bias();

        /** What events too rare to sample may add to a derivative, in units of the price's own scale of change. */
        double unsampled();
    }

    private Estimate derivative(Axis axis, int order, Values values) {
        double[] weights = axis.stencil.weights(order);
        Estimate sampled = values.excess(spread(axis, weights));
        // Where no shift moves the value at all, the derivative is exactly 0.
        if (sampled.value() == 0 && sampled.standardError() == 0 && values.bias() == 0) return new Estimate(0, 0);
        double bias = axis.stencil.bias(
                        order, term -> values.excess(spread(axis, term)).value())
                + values.roundOff() * Arrays.stream(weights).map(Math::abs).reduce(0, Double::sum)
                + (values.bias() + values.unsampled()) / (order == 1 ? axis.scale : axis.scale * axis.scale);
        // A short bump takes few paths across a level, perhaps none, so the error allows for one more.
        double crossing = jumps
                ? values.onePath() * Arrays.stream(weights).map(Math::abs).max().orElseThrow()
                : 0;
        return new Estimate(
                sampled.value(), StrictMath.hypot(StrictMath.hypot(sampled.standardError(), crossing), bias));
    }

    private double[] spread(Axis axis, double[] weights) {
        double[] spread = new double[trades.size()];
        System.arraycopy(weights, 1, spread, axis.first, weights.length - 1);
        return spread;
    }

    private Axis axis(
            int points, double scale, double ratio, double longest, DoubleFunction<Optional<TradeMarket>> shifted) {
        Map<Double, Optional<TradeMarket>> tried = new HashMap<>();
        DoubleFunction<Optional<TradeMarket>> once = shift -> tried.computeIfAbsent(shift, shifted::apply);
        Stencil stencil = Stencil.fit(
                points, scale, ratio, longest, shift -> once.apply(shift).isPresent());
        Axis axis = new Axis(stencil, trades.size(), scale);
        LiveTrade base = trades.get(0);
        for (int i = 1; i < points; i++) {
            TradeMarket market =
                    once.apply(stencil.offsets()[i] * stencil.step()).orElseThrow();
            LiveGraph graph = contract.observesToday() ? new Seasoning(contract, market).graph() : base.graph();
            trades.add(new LiveTrade(graph, market, base.scale()));
        }
        return axis;
    }
}
