package dev.isopath.pricing.internal.path;

import static dev.isopath.engine.internal.kernel.Rows.LANES;

import dev.isopath.engine.internal.kernel.Rows;
import dev.isopath.pricing.internal.contract.Watch;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A basket on a schedule of dates. */
final class DatedSeries extends WatchedSeries {
    private final int[] nodes;
    private final double[] @Nullable [] prices;
    private final double[] @Nullable [] logPrices;
    private final double[] work;
    private double[] discounts = {};

    DatedSeries(Watch watch, Block block) {
        super(watch, block);
        nodes = IntStream.range(0, watch.dates())
                .map(date -> block.grid().node(watch.time(date)))
                .toArray();
        prices = new double[nodes.length][];
        logPrices = new double[nodes.length][];
        work = scratch.keptRow();
    }

    @Override
    void restart() {
        Arrays.fill(prices, null);
        Arrays.fill(logPrices, null);
    }

    @Override
    public int dates() {
        return nodes.length;
    }

    @Override
    public double[] prices(int date) {
        findings.pricesOf(watch);
        double[] row = prices[date];
        if (row == null) {
            row = scratch.row();
            if (date < watch.datesKnown()) Arrays.fill(row, known.price(date));
            else paths.prices(nodes[date], row);
            prices[date] = row;
        }
        return row;
    }

    @Override
    public double[] logPrices(int date) {
        findings.pricesOf(watch);
        double[] row = logPrices[date];
        if (row == null) {
            row = scratch.row();
            if (date < watch.datesKnown()) Arrays.fill(row, StrictMath.log(known.price(date)));
            else Rows.copy(paths.logPrices(nodes[date], false, work), row);
            logPrices[date] = row;
        }
        return row;
    }

    @Override
    void addFuture(double[] weights, boolean logs, double[] sum) {
        for (int date = watch.datesKnown(); date < nodes.length; date++) {
            if (weights[date] == 0) continue;
            if (logs) Rows.addScaled(weights[date], paths.logPrices(nodes[date], false, work), sum);
            else paths.addPrices(weights[date], nodes[date], false, sum);
        }
    }

    @Override
    double[] futureExtreme(double side) {
        double[] extreme = scratch.row(-side * Double.POSITIVE_INFINITY);
        keepExtremes(side < 0 ? extreme : null, side > 0 ? extreme : null);
        return extreme;
    }

    /** Takes in the dates to come, two at a time where they are neighbours on the grid. */
    private void keepExtremes(double @Nullable [] lowest, double @Nullable [] highest) {
        double[] spare = scratch.row();
        double[] only = lowest == null ? highest : highest == null ? lowest : null;
        int date = watch.datesKnown();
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

    @Override
    double[] futureSurvival(double lower, double upper) {
        double[] alive = scratch.row(1);
        double[] lowest = scratch.row(Double.POSITIVE_INFINITY);
        double[] highest = scratch.row(Double.NEGATIVE_INFINITY);
        keepExtremes(
                lower > Double.NEGATIVE_INFINITY ? lowest : null, upper < Double.POSITIVE_INFINITY ? highest : null);
        BridgeRows.keepInside(lowest, highest, lower, upper, alive);
        return alive;
    }

    @Override
    void addFutureHit(double lower, double upper, double amount, double[] values) {
        if (discounts.length == 0) {
            discounts = IntStream.range(0, nodes.length)
                    .mapToDouble(date -> market.discount(watch.time(date)))
                    .toArray();
        }
        // Going backwards, an earlier hit overwrites a later one.
        double[] discount = scratch.row(0);
        for (int date = nodes.length - 1; date >= watch.datesKnown(); date--) {
            double[] x = paths.coordinates(nodes[date], false, work);
            for (int p = 0; p < LANES; p++) discount[p] = x[p] > lower && x[p] < upper ? discount[p] : discounts[date];
        }
        Rows.addScaled(amount, discount, values);
    }
}
