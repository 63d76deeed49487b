package dev.isopath.pricing.internal.path;

import dev.isopath.engine.internal.kernel.Rows;
import dev.isopath.engine.internal.kernel.Scratch;
import dev.isopath.pricing.internal.contract.Observable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The statistics of one basket on dates, on a block of paths. Dates are given as nodes of the time grid. */
final class DatedStatistics {
    private final BasketPaths paths;
    private final Scratch scratch;
    private final double[] work;
    private final double[] spare;

    DatedStatistics(BasketPaths paths, Scratch scratch) {
        this.paths = paths;
        this.scratch = scratch;
        work = scratch.keptRow();
        spare = scratch.keptRow();
    }

    /** Adds the weighted prices, or their logs. */
    void addWeighted(Observable average, int[] nodes, boolean logs, double[] sum) {
        for (int date = 0; date < nodes.length; date++) {
            double weight = average.weight(date);
            if (weight == 0) continue;
            if (logs) Rows.addScaled(weight, paths.logPrices(nodes[date], false, work), sum);
            else paths.addPrices(weight, nodes[date], false, sum);
        }
    }

    /** The highest coordinate if side is 1, and the lowest if it is -1. */
    void extreme(int[] nodes, double side, double[] out) {
        Arrays.fill(out, -side * Double.POSITIVE_INFINITY);
        keepExtremes(nodes, side < 0 ? out : null, side > 0 ? out : null);
    }

    /** The levels are coordinates. */
    void survival(int[] nodes, double lower, double upper, double[] out) {
        double[] lowest = scratch.row(Double.POSITIVE_INFINITY);
        double[] highest = scratch.row(Double.NEGATIVE_INFINITY);
        keepExtremes(
                nodes,
                lower > Double.NEGATIVE_INFINITY ? lowest : null,
                upper < Double.POSITIVE_INFINITY ? highest : null);
        Arrays.fill(out, 1);
        BridgeRows.keepInside(lowest, highest, lower, upper, out);
    }

    /** The discount factor of the first date on which a level is reached, and 0 if none is. */
    void discountAtHit(int[] nodes, double lower, double upper, double[] discounts, double[] out) {
        double[] alive = scratch.row(1);
        Arrays.fill(out, 0);
        for (int date = 0; date < nodes.length; date++) {
            double[] x = paths.coordinates(nodes[date], false, work);
            Rows.copy(alive, spare);
            BridgeRows.keepInside(x, x, lower, upper, alive);
            Rows.addScaled(-1, alive, spare);
            Rows.addScaled(discounts[date], spare, out);
        }
    }

    /** Takes in the dates two at a time, where they are neighbours on the grid. */
    private void keepExtremes(int[] nodes, double @Nullable [] lowest, double @Nullable [] highest) {
        double[] only = lowest == null ? highest : highest == null ? lowest : null;
        int date = 0;
        while (date < nodes.length) {
            int node = nodes[date++];
            boolean paired = date < nodes.length && nodes[date] == node + 1;
            if (paired) date++;
            if (paired && only != null && paths.strideFrom(node, only == lowest ? -1 : 1, only)) continue;
            double[] x = paths.coordinates(node, false, work);
            double[] y = paired ? paths.coordinates(node + 1, false, spare) : x;
            if (lowest != null) scratch.kernels().keepLowest(lowest, x, y);
            if (highest != null) scratch.kernels().keepHighest(highest, x, y);
        }
    }
}
