package dev.isopath.pricing.internal.path;

import static dev.isopath.engine.internal.kernel.Rows.LANES;
import static java.lang.Math.fma;

import dev.isopath.engine.internal.kernel.Rows;
import dev.isopath.engine.internal.kernel.Scratch;
import dev.isopath.engine.internal.random.Draws;
import dev.isopath.pricing.internal.contract.Basket;
import dev.isopath.pricing.internal.contract.Observable;
import dev.isopath.pricing.internal.graph.RowEvaluator;
import dev.isopath.pricing.internal.graph.Statistic;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * The values of all a graph's leaves on one thread's block of paths, gathered in one pass through time. Only two nodes of the
 * paths are alive at once, and several grids can advance side by side on the same Brownian motion.
 */
final class LeafRows {
    private final LeafReadings readings;
    private final AssetPaths assets;
    private final Scratch scratch;
    private final Map<Observable, Integer> positions = new HashMap<>();
    private final BasketPaths[] paths;

    /** By leaf: a weighted sum, or the coordinate of an extreme. */
    private final double[][] rows;

    private final double[] start;
    private final double[] end;
    private final double[] reached;
    private int nextNode;

    LeafRows(LeafReadings readings, PathSpace space, Draws draws) {
        this.readings = readings;
        scratch = draws.scratch();
        assets = new AssetPaths(space, false, draws, Optional.empty());
        assets.forgetOldNodes();
        List<Observable> leaves = readings.leaves();
        Map<Basket, BasketPaths> baskets = new HashMap<>();
        paths = new BasketPaths[leaves.size()];
        for (int leaf = 0; leaf < paths.length; leaf++) {
            positions.put(leaves.get(leaf), leaf);
            paths[leaf] = baskets.computeIfAbsent(
                    leaves.get(leaf).basket(), basket -> new BasketPaths(basket, assets, scratch));
        }
        rows = new double[paths.length][];
        start = scratch.keptRow();
        end = scratch.keptRow();
        reached = scratch.keptRow();
    }

    void startBlock() {
        assets.restart();
        for (int leaf = 0; leaf < rows.length; leaf++) {
            int side = LeafReadings.side(readings.leaves().get(leaf));
            rows[leaf] = scratch.row(side == 0 ? 0 : -side * Double.POSITIVE_INFINITY);
        }
        nextNode = 0;
    }

    void advanceTo(int last) {
        for (; nextNode <= last; nextNode++) {
            assets.logs(0, nextNode);
            List<LeafReadings.NodeUse> uses = readings.at(nextNode);
            for (int i = 0; i < uses.size(); i++) read(uses.get(i), nextNode);
        }
    }

    /** Any leaf but a barrier, once the paths have ended. */
    RowEvaluator.Input input(Observable leaf) {
        int position = position(leaf);
        RowEvaluator.Input copy = out -> Rows.copy(rows[position], out);
        if (leaf.statistic() == Statistic.GEOMETRIC_AVERAGE)
            return out -> scratch.kernels().exp(rows[position], out);
        if (LeafReadings.side(leaf) == 0) return copy;
        return out -> {
            copy.fill(out);
            paths[position].coordinatesToPrices(out);
        };
    }

    private int position(Observable leaf) {
        return Objects.requireNonNull(positions.get(leaf));
    }

    private void read(LeafReadings.NodeUse use, int node) {
        int leaf = use.leaf();
        double weight = use.weight();
        Observable observable = readings.leaves().get(leaf);
        switch (observable.statistic()) {
            case PRICE, AVERAGE -> paths[leaf].addPrices(weight, node, false, rows[leaf]);
            case LOG_PRICE, GEOMETRIC_AVERAGE ->
                Rows.addScaled(weight, paths[leaf].logPrices(node, false, end), rows[leaf]);
            default -> keepExtreme(use, LeafReadings.side(observable), node);
        }
    }

    private void keepExtreme(LeafReadings.NodeUse use, double side, int node) {
        int leaf = use.leaf();
        double reach = use.weight();
        double[] x = paths[leaf].coordinates(node, false, end);
        if (reach > 0) {
            if (use.variance() > 0) Arrays.fill(reached, use.variance());
            else paths[leaf].variance(node - 1, reached);
            bridgeExtreme(side, paths[leaf].coordinates(node - 1, false, start), x, 4 * reach * reach, reached);
            x = reached;
        }
        if (side > 0) Rows.keepHighest(rows[leaf], x);
        else Rows.keepLowest(rows[leaf], x);
    }

    /** Takes the step's variance from {@code out}. */
    private static void bridgeExtreme(double side, double[] from, double[] to, double share, double[] out) {
        for (int p = 0; p < LANES; p++) {
            double gap = to[p] - from[p];
            out[p] = 0.5 * fma(side, Math.sqrt(fma(share, out[p], gap * gap)), from[p] + to[p]);
        }
    }
}
