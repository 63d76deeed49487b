package dev.isopath.pricing.internal.path;

import dev.isopath.engine.internal.kernel.Rows;
import dev.isopath.engine.internal.kernel.Scratch;
import dev.isopath.pricing.internal.contract.Known;
import dev.isopath.pricing.internal.contract.Watch;
import dev.isopath.pricing.internal.market.TradeMarket;
import dev.isopath.pricing.payoff.Series;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** What dated and continuous series share: each summary is its known part joined with what the paths add. */
abstract sealed class WatchedSeries implements Series permits DatedSeries, ContinuousSeries {
    final Watch watch;
    final Known known;
    final BasketPaths paths;
    final TradeMarket market;
    final Scratch scratch;
    final Findings findings;
    private final Consumer<Supplier<String>> notes;
    private final Map<List<Double>, Known.Averaging> ofPrices = new HashMap<>();
    private final Map<List<Double>, Known.Averaging> ofLogs = new HashMap<>();

    WatchedSeries(Watch watch, Block block) {
        this.watch = watch;
        market = block.market();
        known = watch.known(market);
        scratch = block.draws().scratch();
        paths = new BasketPaths(watch.basket(), block.assets(), scratch);
        findings = block.findings();
        notes = findings::note;
    }

    /** Forgets the rows of the block before. */
    abstract void restart();

    /** Adds the weighted prices to come, or their logs. */
    abstract void addFuture(double[] weights, boolean logs, double[] sum);

    /** The highest coordinate to come if side is 1, and the lowest if it is -1, as a new row. */
    abstract double[] futureExtreme(double side);

    /** The chance of no hit from now on, as a new row. The levels are coordinates. */
    abstract double[] futureSurvival(double lower, double upper);

    /** Adds today's value of an amount paid at a hit that is still to come. The levels are coordinates. */
    abstract void addFutureHit(double lower, double upper, double amount, double[] values);

    @Override
    public double fixedPart(List<Double> weights) {
        return averaging(weights, false).fixedPart();
    }

    @Override
    public double[] average(List<Double> weights) {
        return average(weights, false);
    }

    @Override
    public double[] geometricAverage(List<Double> weights) {
        double[] logs = average(weights, true);
        scratch.kernels().exp(logs, logs);
        return logs;
    }

    @Override
    public double[] lowest() {
        return extreme(-1);
    }

    @Override
    public double[] highest() {
        return extreme(1);
    }

    @Override
    public boolean alreadyHit(double lower, double upper) {
        return hit(lower, upper) != Known.Hit.NONE;
    }

    @Override
    public boolean isOver() {
        return !watch.hasFuture();
    }

    @Override
    public double[] survival(double lower, double upper) {
        if (alreadyHit(lower, upper)) return scratch.row(0);
        return watch.hasFuture()
                ? futureSurvival(paths.coordinateOf(lower), paths.coordinateOf(upper))
                : scratch.row(1);
    }

    void addHit(double lower, double upper, double amount, double[] values) {
        Known.Hit hit = hit(lower, upper);
        if (hit == Known.Hit.TODAY) Rows.affine(1, values, amount, values);
        if (hit == Known.Hit.NONE && watch.hasFuture()) {
            addFutureHit(paths.coordinateOf(lower), paths.coordinateOf(upper), amount, values);
        }
    }

    private Known.Hit hit(double lower, double upper) {
        findings.edge(watch.basket(), lower, false);
        findings.edge(watch.basket(), upper, true);
        return known.hit(lower, upper, notes);
    }

    private double[] extreme(double side) {
        findings.pricesOf(watch);
        if (watch.watchesToday()) findings.edge(watch.basket(), known.fixedExtreme(side, notes), side < 0);
        double soFar = known.extreme(side, notes);
        if (!watch.hasFuture()) return scratch.row(soFar);
        double[] extreme = futureExtreme(side);
        paths.coordinatesToPrices(extreme);
        Rows.clamp(extreme, side > 0 ? soFar : Double.NEGATIVE_INFINITY, side > 0 ? Double.POSITIVE_INFINITY : soFar);
        return extreme;
    }

    private double[] average(List<Double> weights, boolean logs) {
        findings.pricesOf(watch);
        Known.Averaging averaging = averaging(weights, logs);
        double[] sum = scratch.row(averaging.fixedPart());
        if (watch.hasFuture()) addFuture(averaging.weights(), logs, sum);
        return sum;
    }

    private Known.Averaging averaging(List<Double> weights, boolean logs) {
        Map<List<Double>, Known.Averaging> made = logs ? ofLogs : ofPrices;
        Known.Averaging averaging = made.get(weights);
        if (averaging == null) {
            averaging = known.averaging(weights, logs, notes);
            made.put(List.copyOf(weights), averaging);
        }
        return averaging;
    }
}
