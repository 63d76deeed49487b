package dev.isopath.pricing.internal.path;

import static dev.isopath.engine.internal.kernel.Rows.LANES;
import static java.lang.Math.fma;

import dev.isopath.engine.internal.kernel.Rows;
import dev.isopath.engine.internal.kernel.Scratch;
import dev.isopath.engine.internal.random.Draws;
import dev.isopath.engine.internal.random.Purpose;
import dev.isopath.engine.internal.random.Shocks;
import dev.isopath.pricing.internal.contract.Basket;
import dev.isopath.pricing.internal.market.TradeMarket;
import dev.isopath.pricing.payoff.Underlying;
import java.util.Arrays;

/**
 * The statistics of one basket at every instant between two nodes of the time grid, on a block of paths. From node to node it
 * follows a Brownian bridge.
 */
final class ContinuousStatistics {
    private final BasketPaths paths;
    private final AssetPaths assets;
    private final Scratch scratch;
    private final BridgeRows bridge;
    private final Basket basket;
    private final String source;
    private final ExtremeDraws extremeDraws;
    private final Shocks uniforms;
    private final Shocks normals;
    private final double[] startRow;
    private final double[] endRow;
    private final double[] variance;
    private final double[] levels;
    /** Whether the variance of a step is known to rise or fall with the price. */
    private final boolean skewed;

    /** The coordinates at the ends of the step that {@link #enter} has moved to. */
    private double[] from;

    private double[] to;

    ContinuousStatistics(BasketPaths paths, AssetPaths assets, Draws draws, ExtremeDraws extremeDraws) {
        this.paths = paths;
        this.assets = assets;
        this.extremeDraws = extremeDraws;
        basket = paths.basket();
        scratch = draws.scratch();
        bridge = new BridgeRows(scratch);
        source = assets.name(basket.asset(0));
        uniforms = draws.stream(source, Purpose.MOMENTS);
        normals = draws.stream(source, Purpose.MOMENT_PRICES);
        startRow = scratch.keptRow();
        endRow = scratch.keptRow();
        variance = scratch.keptRow();
        levels = scratch.keptRow();
        skewed = basket.kind() == Underlying.Kind.SINGLE && !assets.model().stepsExactly();
        from = startRow;
        to = endRow;
    }

    /** Adds the integral of the price, or of its log, by the trapezium rule. Each step ends just before any dividend drops. */
    void addIntegral(double weight, int first, int last, boolean logs, double[] sum) {
        assets.usage().approximate();
        assets.usage().random();
        for (int node = first; node <= last; node++) {
            double before = node > first ? weight * (assets.time(node) - assets.time(node - 1)) / 2 : 0;
            double after = node < last ? weight * (assets.time(node + 1) - assets.time(node)) / 2 : 0;
            boolean jumps = paths.isExDate(node);
            if (jumps) add(before, node, true, logs, sum);
            add(jumps ? after : before + after, node, false, logs, sum);
        }
    }

    /** The highest coordinate if side is 1, and the lowest if it is -1. */
    void extreme(int first, int last, double side, double[] out) {
        assets.usage().bridge();
        Rows.copy(paths.coordinates(last, false, endRow), out);
        for (int step = first; step < last; step++) {
            enter(step);
            double[] draws = extremeDraws.logUniforms(source, side, assets.time(step + 1));
            if (skewed) {
                Rows.copy(bridge.extremes(side, from, to, variance, draws), levels);
                lean(step);
            }
            double[] reached = bridge.extremes(side, from, to, variance, draws);
            if (side > 0) Rows.keepHighest(out, reached);
            else Rows.keepLowest(out, reached);
        }
    }

    /** The probability of no hit, given the nodes. The levels are coordinates. */
    void survival(int first, int last, double lower, double upper, double[] out) {
        assets.usage().bridge();
        Arrays.fill(out, 1);
        for (int step = first; step < last; step++) {
            enter(step, lower, upper);
            bridge.keepSurvivors(from, to, variance, lower, upper, out);
        }
        keepInsideAt(last, lower, upper, out);
    }

    /** Turns each probability into 1 or 0, by a draw. */
    void draw(double[] probabilities) {
        double[] u = uniforms.next();
        for (int p = 0; p < LANES; p++) probabilities[p] = u[p] < probabilities[p] ? 1 : 0;
    }

    /**
     * The value of 1 paid at the hit. With D the discount factor and H(t) the probability of a hit by t, it is D(end) H(end) plus
     * the integral of r D H. Each step's integral is sampled at one uniform moment, on a bridge through a price drawn for that
     * moment, so no step count biases it.
     */
    void discountAtHit(int first, int last, double lower, double upper, TradeMarket market, double[] out) {
        assets.usage().random();
        double[] alive = scratch.row(1);
        double[] hitBy = scratch.row();
        double[] midway = scratch.row();
        double[] partial = scratch.row();
        Arrays.fill(out, 0);
        for (int step = first; step < last; step++) {
            enter(step, lower, upper);
            double[] share = uniforms.next();
            bridgePoint(share, normals.next(), midway);
            Rows.multiply(share, variance, partial);
            Rows.copy(alive, hitBy);
            bridge.keepSurvivors(from, midway, partial, lower, upper, hitBy);
            Rows.affine(-1, hitBy, 1, hitBy);

            double accrual = market.rates().between(assets.time(step), assets.time(step + 1));
            Rows.affine(-accrual, share, 0, partial);
            scratch.kernels().exp(partial, partial);
            Rows.addProduct(accrual * market.discount(assets.time(step)), partial, hitBy, out);
            bridge.keepSurvivors(from, to, variance, lower, upper, alive);
        }
        keepInsideAt(last, lower, upper, alive);
        Rows.affine(-1, alive, 1, hitBy);
        Rows.addScaled(market.discount(assets.time(last)), hitBy, out);
    }

    private void enter(int step) {
        if (!paths.isBrownian(step)) assets.usage().approximate();
        from = paths.coordinates(step, false, startRow);
        to = paths.coordinates(step + 1, true, endRow);
        paths.variance(step, variance);
    }

    private void enter(int step, double lower, double upper) {
        enter(step);
        if (!skewed || (Double.isInfinite(lower) && Double.isInfinite(upper))) return;
        BridgeRows.nearer(to, lower, upper, levels);
        lean(step);
    }

    private void lean(int step) {
        BridgeRows.lean(from, to, levels, assets.skew(basket.asset(0), step), variance);
    }

    private void bridgePoint(double[] share, double[] z, double[] out) {
        for (int p = 0; p < LANES; p++) {
            double u = share[p];
            out[p] = fma(Math.sqrt(u * (1 - u) * variance[p]), z[p], fma(u, to[p] - from[p], from[p]));
        }
    }

    /** A dividend that drops at the window's end can itself be the hit. */
    private void keepInsideAt(int node, double lower, double upper, double[] alive) {
        double[] x = paths.coordinates(node, false, endRow);
        BridgeRows.keepInside(x, x, lower, upper, alive);
    }

    private void add(double weight, int node, boolean justBefore, boolean logs, double[] sum) {
        if (logs) Rows.addScaled(weight, paths.logPrices(node, justBefore, endRow), sum);
        else paths.addPrices(weight, node, justBefore, sum);
    }
}
