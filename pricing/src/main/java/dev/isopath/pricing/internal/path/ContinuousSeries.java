package dev.isopath.pricing.internal.path;

import static dev.isopath.engine.internal.kernel.Rows.LANES;
import static java.lang.Math.fma;

import dev.isopath.engine.internal.kernel.Rows;
import dev.isopath.engine.internal.random.Purpose;
import dev.isopath.engine.internal.random.Shocks;
import dev.isopath.pricing.internal.contract.Dates;
import dev.isopath.pricing.internal.contract.Watch;
import dev.isopath.pricing.internal.market.TradeMarket;
import dev.isopath.pricing.payoff.Underlying;

/** A basket at every instant of a window. Between nodes it follows a Brownian bridge. */
final class ContinuousSeries extends WatchedSeries {
    /** Stands in for the width of a corridor that the dividends alone exceed. */
    private static final double NARROWEST = 1e-12;

    private final AssetPaths assets;
    private final BridgeRows bridge;
    private final int firstNode;
    private final int lastNode;
    private final Shocks logUniforms;
    private final Shocks uniforms;
    private final Shocks normals;
    private final double[] startRow;
    private final double[] endRow;
    private final double[] variance;
    private final double[] levels;
    private final boolean isSingle;

    /** Whether the variance of a step is known to rise or fall with the price. */
    private final boolean skewed;

    /** The coordinates at the ends of the step that {@link #enter} has moved to. */
    private double[] from;

    private double[] to;

    ContinuousSeries(Watch watch, Block block) {
        super(watch, block);
        assets = block.assets();
        bridge = new BridgeRows(scratch);
        firstNode = block.grid().node(watch.start());
        lastNode = block.grid().node(watch.end());
        String source = market.assets().get(watch.basket().asset(0)).name();
        logUniforms = block.draws().stream(source, Purpose.EXTREMES);
        uniforms = block.draws().stream(source, Purpose.MOMENTS);
        normals = block.draws().stream(source, Purpose.MOMENT_PRICES);
        startRow = scratch.keptRow();
        endRow = scratch.keptRow();
        variance = scratch.keptRow();
        levels = scratch.keptRow();
        isSingle = watch.basket().kind() == Underlying.Kind.SINGLE;
        skewed = isSingle && !assets.model().stepsExactly();
        from = startRow;
        to = endRow;
    }

    @Override
    void restart() {}

    @Override
    public int dates() {
        throw Dates.continuous();
    }

    @Override
    public double[] prices(int date) {
        throw Dates.continuous();
    }

    @Override
    public double[] logPrices(int date) {
        throw Dates.continuous();
    }

    /** The trapezium rule. Each step ends just before any dividend drops. */
    @Override
    void addFuture(double[] weights, boolean logs, double[] sum) {
        findings.approximate();
        findings.random();
        boolean jumps = watch.basket().hasCashDividends(market);
        for (int node = firstNode; node <= lastNode; node++) {
            double before = node > firstNode ? weights[0] * (assets.time(node) - assets.time(node - 1)) / 2 : 0;
            double after = node < lastNode ? weights[0] * (assets.time(node + 1) - assets.time(node)) / 2 : 0;
            if (jumps) add(before, node, true, logs, sum);
            add(jumps ? after : before + after, node, false, logs, sum);
        }
    }

    @Override
    double[] futureExtreme(double side) {
        findings.bridge();
        double[] extreme = scratch.row();
        Rows.copy(paths.coordinates(lastNode, false, endRow), extreme);
        for (int step = firstNode; step < lastNode; step++) {
            enter(step);
            double[] draws = logUniforms.next();
            if (skewed) {
                Rows.copy(bridge.extremes(side, from, to, variance, draws), levels);
                lean(step);
            }
            double[] reached = bridge.extremes(side, from, to, variance, draws);
            if (side > 0) Rows.keepHighest(extreme, reached);
            else Rows.keepLowest(extreme, reached);
        }
        return extreme;
    }

    @Override
    double[] futureSurvival(double lower, double upper) {
        findings.bridge();
        double[] alive = scratch.row(1);
        for (int step = firstNode; step < lastNode; step++) {
            enter(step, lower, upper);
            bridge.keepSurvivors(from, to, variance, lower, upper, alive);
        }
        keepInsideAt(lastNode, lower, upper, alive);
        return alive;
    }

    /**
     * With D the discount factor and H(t) the chance of a hit by t, the value is D(end) H(end) plus the
     * integral of r D H. Each step's integral is sampled at one uniform moment, on a bridge through a price drawn for
     * that moment, so no step count biases it.
     */
    @Override
    void addFutureHit(double lower, double upper, double amount, double[] values) {
        findings.random();
        double[] alive = scratch.row(1);
        double[] hitBy = scratch.row();
        double[] midway = scratch.row();
        double[] partial = scratch.row();
        for (int step = firstNode; step < lastNode; step++) {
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
            Rows.addProduct(amount * accrual * market.discount(assets.time(step)), partial, hitBy, values);
            bridge.keepSurvivors(from, to, variance, lower, upper, alive);
        }
        keepInsideAt(lastNode, lower, upper, alive);
        Rows.affine(-1, alive, 1, hitBy);
        Rows.addScaled(amount * market.discount(watch.end()), hitBy, values);
    }

    private void enter(int step) {
        if (!paths.isBrownian(step)) findings.approximate();
        from = paths.coordinates(step, false, startRow);
        to = paths.coordinates(step + 1, true, endRow);
        paths.variance(step, variance);
    }

    private void enter(int step, double lower, double upper) {
        boolean hasLevel = Double.isFinite(lower) || Double.isFinite(upper);
        if (hasLevel && isSingle && !skewed && !paths.isBrownian(step)) {
            enterLessDividends(step, lower, upper);
            return;
        }
        enter(step);
        if (!skewed || !hasLevel) return;
        BridgeRows.nearer(to, lower, upper, levels);
        lean(step);
    }

    /**
     * Less its dividends, the price is lognormal and the levels are nearly straight lines in its log. The map that takes
     * two lines to two constant levels takes a bridge to a bridge, so only their slight bend is left out.
     */
    private void enterLessDividends(int step, double lower, double upper) {
        findings.approximate();
        double stretch =
                straighten(step, false, lower, upper, startRow) * straighten(step + 1, true, lower, upper, endRow);
        from = startRow;
        to = endRow;
        assets.variance(watch.basket().asset(0), step, variance);
        Rows.affine(stretch, variance, 0, variance);
    }

    /** Maps a node's lognormal part so that its levels fall on the price's own, and returns the map's slope. */
    private double straighten(int node, boolean justBefore, double lower, double upper, double[] out) {
        int asset = watch.basket().asset(0);
        double escrow = assets.escrow(asset, node, justBefore);
        double level = Double.isFinite(lower) ? lower : upper;
        double own = lessEscrow(level, escrow);
        double slope = Double.isFinite(upper - lower)
                ? (upper - lower) / Math.max(lessEscrow(upper, escrow) - own, NARROWEST)
                : 1;
        Rows.affine(slope, assets.logs(asset, node), level - slope * own, out);
        return slope;
    }

    private static double lessEscrow(double logLevel, double escrow) {
        return TradeMarket.logLessEscrow(StrictMath.exp(logLevel), escrow);
    }

    private void lean(int step) {
        BridgeRows.lean(from, to, levels, assets.skew(watch.basket().asset(0), step), variance);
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
