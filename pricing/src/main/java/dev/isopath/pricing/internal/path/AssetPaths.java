package dev.isopath.pricing.internal.path;

import dev.isopath.engine.internal.kernel.Rows;
import dev.isopath.engine.internal.kernel.Scratch;
import dev.isopath.engine.internal.kernel.Stride;
import dev.isopath.engine.internal.model.GeometricBrownianMotion;
import dev.isopath.engine.internal.model.Model;
import dev.isopath.engine.internal.random.Draws;
import dev.isopath.engine.internal.random.Shocks;
import dev.isopath.pricing.internal.market.TradeMarket;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** One thread's block of paths of every asset. A node is evolved, and exponentiated, when it is first asked for. */
final class AssetPaths {
    private final Model model;
    private final Model.Evolution evolution;
    private final Shocks[] shocks;
    private final Scratch scratch;
    private final Findings findings;
    private final boolean certain;
    private final double[] times;
    private final TradeMarket market;
    private final double[][] shockRows;

    /** The logs of the lognormal parts, by node and asset. */
    private final double[][][] logs;

    /** By asset and node; empty for an asset with no cash dividends. */
    private final double[][] escrows;

    private final double[][] escrowsJustBefore;
    /** By step and asset, where a continuous watch will ask for them and the model does not keep them. */
    private final double[][][] variances;

    private final double[][][] skews;

    private final Draws draws;
    private final Stride stride = new Stride();
    private boolean forgets;
    private int reached;

    /** Where old nodes are forgotten, the first after today that is still there. */
    private int oldest;

    AssetPaths(PathEstimator estimator, Draws draws, Findings findings) {
        model = estimator.model();
        market = estimator.market();
        times = estimator.grid().from(market.now());
        this.findings = findings;
        this.draws = draws;
        scratch = draws.scratch();
        evolution = model.evolution(scratch);
        certain = model.isCertain();
        List<String> factors = model.factors();
        shocks = new Shocks[times.length > 1 ? factors.size() : 0];
        Arrays.setAll(shocks, factor -> estimator.shocks().open(draws, factors.get(factor), factor));
        shockRows = new double[shocks.length][];
        logs = new double[times.length][market.assets().size()][];

        variances = new double[estimator.keepsVariances() ? times.length - 1 : 0]
                [market.assets().size()][];
        skews = new double[variances.length][market.assets().size()][];
        escrows = escrows(false);
        escrowsJustBefore = escrows(true);
    }

    /**
     * Keeps only today and the last two nodes, so that the rows stay in the cache. Most payoffs read in time order. If this one
     * looks further back, its block is drawn again, and from then on every node is kept.
     */
    void forgetOldNodes() {
        forgets = true;
    }

    void restart() {
        for (Shocks factor : shocks) factor.restart();
        for (int asset = 0; asset < logs[0].length; asset++) logs[0][asset] = scratch.row(model.start(asset));
        reached = 0;
        oldest = 0;
    }

    Model model() {
        return model;
    }

    double time(int node) {
        return times[node];
    }

    int nodes() {
        return times.length;
    }

    /** The log of an asset's price less its escrow. The row is valid until a node two further on is asked for. */
    double[] logs(int asset, int node) {
        if (forgets && node > 0 && node < oldest) {
            forgets = false;
            draws.start(draws.block());
            restart();
        }
        while (reached < node) advance();
        return logs[node][asset];
    }

    /**
     * Takes the log price at a node and the next into its lowest (side -1) or highest (side 1), with no row for the first of them.
     *
     * @return whether it did. It needs a lone lognormal asset that stands just before the node
     */
    boolean strideFrom(int node, double side, double[] extreme) {
        if (!(model instanceof GeometricBrownianMotion motion) || shocks.length != 1 || escrows[0].length > 0)
            return false;
        if (!forgets || reached < 2 || node != reached + 1 || !shocks[0].hasPair()) return false;
        stride.first(motion.drift(0, reached), motion.deviation(0, reached), shocks[0].next());
        stride.second(motion.drift(0, node), motion.deviation(0, node), shocks[0].next());
        scratch.kernels().stride(logs[reached][0], stride, side, extreme);
        // The two rows in use move along with the walk.
        logs[node][0] = logs[reached - 1][0];
        logs[node + 1][0] = logs[reached][0];
        reached += 2;
        oldest = reached;
        return true;
    }

    double escrow(int asset, int node, boolean justBefore) {
        double[] escrow = (justBefore ? escrowsJustBefore : escrows)[asset];
        return escrow.length == 0 ? 0 : escrow[node];
    }

    /** The variance of the log of an asset's lognormal part over a step. */
    void variance(int asset, int step, double[] out) {
        while (reached <= step) advance();
        if (variances.length > 0) Rows.copy(variances[step][asset], out);
        else evolution.variance(step, asset, out);
    }

    /** How that variance rises with the log price, over a step already taken. Only for a model that is not exact. */
    double[] skew(int asset, int step) {
        return skews[step][asset];
    }

    private void advance() {
        if (!certain) findings.random();
        if (!model.stepsExactly()) findings.approximate();
        for (int factor = 0; factor < shocks.length; factor++) shockRows[factor] = shocks[factor].next();
        double[][] next = logs[reached + 1];
        for (int asset = 0; asset < next.length; asset++) {
            next[asset] = forgets && reached >= 2 ? logs[reached - 1][asset] : scratch.row();
        }
        evolution.advance(reached, shockRows, logs[reached], next);
        for (int asset = 0; variances.length > 0 && asset < next.length; asset++) {
            variances[reached][asset] = scratch.row();
            evolution.variance(reached, asset, variances[reached][asset]);
            skews[reached][asset] = scratch.row();
            evolution.skew(reached, asset, skews[reached][asset]);
        }
        oldest = reached++;
    }

    private double[][] escrows(boolean justBefore) {
        return IntStream.range(0, market.assets().size())
                .mapToObj(asset -> market.hasCashDividends(asset)
                        ? Arrays.stream(times)
                                .map(time -> market.escrow(asset, time, justBefore))
                                .toArray()
                        : new double[0])
                .toArray(double[][]::new);
    }
}
