package dev.isopath.pricing.internal.path;

import static dev.isopath.engine.internal.kernel.Rows.LANES;

import dev.isopath.engine.internal.kernel.Rows;
import dev.isopath.engine.internal.kernel.Scratch;
import dev.isopath.engine.internal.model.Correlation;
import dev.isopath.pricing.internal.contract.Basket;
import dev.isopath.pricing.internal.graph.Operator;
import dev.isopath.pricing.payoff.Underlying;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * One basket's price on a block of paths.
 *
 * <p>Levels are compared, and bridges drawn, in the basket's <i>coordinate</i>: the price for a sum, which can be
 * negative, and otherwise the log price, which needs no exponential.
 */
final class BasketPaths {
    private final Basket basket;
    private final AssetPaths assets;
    private final Scratch scratch;
    private final boolean isSum;
    private final double[] logWeights;
    private final double[] member;
    private final double[] spare;

    BasketPaths(Basket basket, AssetPaths assets, Scratch scratch) {
        this.basket = basket;
        this.assets = assets;
        this.scratch = scratch;
        isSum = basket.kind() == Underlying.Kind.SUM;
        logWeights = IntStream.range(0, basket.size())
                .mapToDouble(m -> StrictMath.log(Math.abs(basket.weight(m))))
                .toArray();
        member = scratch.keptRow();
        spare = scratch.keptRow();
    }

    Basket basket() {
        return basket;
    }

    /** Whether a dividend drops at a node. */
    boolean isExDate(int node) {
        for (int m = 0; m < basket.size(); m++) {
            int asset = basket.asset(m);
            if (assets.logDrop(asset, node) != 0
                    || assets.cashToCome(asset, node, true) != assets.cashToCome(asset, node, false)) return true;
        }
        return false;
    }

    /** The coordinate of a price level. */
    double coordinateOf(double level) {
        return isSum ? level : level > 0 ? StrictMath.log(level) : Double.NEGATIVE_INFINITY;
    }

    void coordinatesToPrices(double[] row) {
        if (!isSum) scratch.kernels().exp(row, row);
    }

    /**
     * The coordinate at a node: either {@code out}, filled, or a row of the paths that must not be written to.
     *
     * @param justBefore whether a dividend that drops at the node is still in the price
     */
    double[] coordinates(int node, boolean justBefore, double[] out) {
        if (basket.kind() == Underlying.Kind.SINGLE) return memberLogs(0, node, justBefore, out);
        if (isSum) {
            Arrays.fill(out, 0);
            addPrices(1, node, justBefore, out);
            return out;
        }
        boolean geometric = basket.kind() == Underlying.Kind.GEOMETRIC;
        boolean best = basket.kind() == Underlying.Kind.BEST_OF;
        Arrays.fill(out, geometric ? 0 : best ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY);
        for (int m = 0; m < basket.size(); m++) {
            double[] logs = memberLogs(m, node, justBefore, member);
            if (geometric) {
                Rows.addScaled(basket.weight(m), logs, out);
                continue;
            }
            Rows.affine(1, logs, logWeights[m], member);
            if (best) Rows.keepHighest(out, member);
            else Rows.keepLowest(out, member);
        }
        return out;
    }

    /** Takes the coordinate at a node and the next into its extreme on one side, if one pass can do it. */
    boolean strideFrom(int node, double side, double[] extreme) {
        return basket.kind() == Underlying.Kind.SINGLE && assets.strideFrom(node, side, extreme);
    }

    /** The log price, in {@code out} or in a row of the paths. */
    double[] logPrices(int node, boolean justBefore, double[] out) {
        double[] coordinates = coordinates(node, justBefore, out);
        if (isSum) {
            Operator.log(coordinates, spare, scratch.kernels());
            Rows.copy(spare, out);
        }
        return coordinates;
    }

    void prices(int node, double[] out) {
        double[] coordinates = coordinates(node, false, out);
        if (!isSum) scratch.kernels().exp(coordinates, out);
    }

    /** sum += weight x price. */
    void addPrices(double weight, int node, boolean justBefore, double[] sum) {
        if (!isSum && basket.kind() != Underlying.Kind.SINGLE) {
            scratch.kernels().addExp(weight, coordinates(node, justBefore, spare), sum);
            return;
        }
        double cash = 0;
        for (int m = 0; m < basket.size(); m++) {
            double drop = justBefore ? assets.logDrop(basket.asset(m), node) : 0;
            double held = weight * basket.weight(m) * (drop == 0 ? 1 : StrictMath.exp(drop));
            scratch.kernels().addExp(held, assets.logs(basket.asset(m), node), sum);
            cash += basket.weight(m) * assets.cashToCome(basket.asset(m), node, justBefore);
        }
        if (cash != 0) Rows.affine(1, sum, weight * cash, sum);
    }

    /** Whether the coordinate is a Brownian motion over a step, so that its bridge is exact. */
    boolean isBrownian(int step) {
        for (int m = 0; m < basket.size(); m++) {
            if (assets.cashToCome(basket.asset(m), step, false) != 0) return false;
        }
        return basket.kind() == Underlying.Kind.SINGLE || basket.kind() == Underlying.Kind.GEOMETRIC;
    }

    /** The coordinate's variance over a step: g' C g, where g holds its deviation from each member, at mid-step. */
    void variance(int step, double[] out) {
        if (basket.size() == 1 && isBrownian(step) && basket.weight(0) == 1) {
            assets.variance(basket.asset(0), step, out);
            return;
        }
        // Rows that are lent while the paths advance must outlive the mark.
        assets.logs(0, step + 1);
        int mark = scratch.mark();
        double[][] exposures = new double[basket.size()][];
        double[] leader = scratch.row(Double.NEGATIVE_INFINITY);
        double side = basket.kind() == Underlying.Kind.BEST_OF ? 1 : -1;
        boolean oneMember = !isSum && basket.kind() != Underlying.Kind.GEOMETRIC;
        Arrays.fill(out, 0);
        for (int m = 0; m < exposures.length; m++) {
            double[] price = midPrices(m, step);
            exposures[m] = exposure(m, step, price, oneMember);
            if (oneMember) followLeader(side * basket.weight(m), price, exposures[m], leader, out);
        }
        if (!oneMember) addQuadraticForm(exposures, out);
        scratch.release(mark);
    }

    private double[] midPrices(int m, int step) {
        int asset = basket.asset(m);
        Rows.affine(0.5, assets.logs(asset, step), assets.logDrop(asset, step + 1) / 2, member);
        Rows.addScaled(0.5, assets.logs(asset, step + 1), member);
        scratch.kernels().exp(member, member);
        Rows.affine(1, member, assets.cashToCome(asset, step, false), spare);
        return spare;
    }

    /** Takes the price less its dividends from {@link #member}, where {@link #midPrices} has left it. */
    private double[] exposure(int m, int step, double[] price, boolean unweighted) {
        double weight = unweighted ? 1 : basket.weight(m);
        double[] exposure = scratch.row();
        assets.variance(basket.asset(m), step, exposure);
        if (!isSum) {
            for (int p = 0; p < LANES; p++) member[p] /= price[p] + Double.MIN_NORMAL;
        }
        for (int p = 0; p < LANES; p++) exposure[p] = weight * Math.sqrt(exposure[p]) * member[p];
        return exposure;
    }

    /** A best-of or a worst-of moves with whichever member leads it. */
    private static void followLeader(double weight, double[] price, double[] exposure, double[] leader, double[] out) {
        for (int p = 0; p < LANES; p++) {
            double standing = weight * price[p];
            out[p] = standing > leader[p] ? exposure[p] * exposure[p] : out[p];
            leader[p] = Math.max(leader[p], standing);
        }
    }

    private void addQuadraticForm(double[][] exposures, double[] out) {
        Correlation correlation = assets.model().correlation();
        for (int m = 0; m < exposures.length; m++) {
            Rows.copy(exposures[m], member);
            for (int other = 0; other < m; other++) {
                Rows.addScaled(2 * correlation.between(basket.asset(m), basket.asset(other)), exposures[other], member);
            }
            Rows.addProduct(1, exposures[m], member, out);
        }
        Rows.clamp(out, 0, Double.MAX_VALUE);
    }

    private double[] memberLogs(int m, int node, boolean justBefore, double[] out) {
        double[] logs = assets.logs(basket.asset(m), node);
        double cash = assets.cashToCome(basket.asset(m), node, justBefore);
        double drop = justBefore ? assets.logDrop(basket.asset(m), node) : 0;
        if (drop != 0) Rows.affine(1, logs, drop, out);
        if (cash == 0) return drop == 0 ? logs : out;
        scratch.kernels().exp(logs, out);
        Rows.affine(1, out, cash, out);
        scratch.kernels().log(out, out);
        return out;
    }
}
