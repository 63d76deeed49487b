package dev.isopath.pricing.internal.ageing;

import static dev.isopath.engine.internal.kernel.Rows.LANES;
import static java.lang.Math.fma;

import dev.isopath.engine.internal.kernel.Lanes;
import dev.isopath.engine.internal.kernel.Rows;
import dev.isopath.engine.internal.kernel.Scratch;
import dev.isopath.engine.internal.model.Correlation;
import dev.isopath.engine.internal.model.Model;
import dev.isopath.engine.internal.random.Draws;
import dev.isopath.engine.internal.random.Purpose;
import dev.isopath.engine.internal.random.Shocks;
import dev.isopath.engine.internal.random.StreamKey;
import dev.isopath.pricing.internal.contract.Watch;
import dev.isopath.pricing.internal.market.Grid;
import dev.isopath.pricing.internal.market.Quotes;
import dev.isopath.pricing.internal.market.TradeMarket;
import dev.isopath.pricing.internal.scenario.DailyScenarios;
import dev.isopath.pricing.internal.scenario.Track;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One thread's scenarios as a model, so that the engine's own series can read them on a trade's dates. A date between
 * two of the scenarios' nodes is drawn on the Brownian bridge, from a stream that the date keys.
 */
final class Replay implements Model, Model.Evolution {
    private final DailyScenarios scenarios;
    private final List<String> names;
    private final double[] logRatios;
    private final double[] starts;
    private final Correlation correlation;
    private final Grid grid;
    private final Grid daily;
    private final Draws draws;
    private final Scratch scratch;
    private final Lanes lanes = new Lanes();
    private final double[][] normals;
    private final double[][] mixed;
    private final double[] variance;
    private List<Track> tracks = List.of();
    private int block;

    /** Each asset's price less its escrow is the scenarios', times the ratio that the two have today. */
    Replay(
            DailyScenarios scenarios,
            TradeMarket market,
            double[] ratios,
            Correlation correlation,
            Grid grid,
            Draws draws) {
        this.scenarios = scenarios;
        this.correlation = correlation;
        this.grid = grid;
        this.draws = draws;
        scratch = draws.scratch();
        daily = scenarios.joint().grid();
        names = market.assets().stream().map(Quotes::name).toList();
        logRatios = Arrays.stream(ratios).map(StrictMath::log).toArray();
        starts = IntStream.range(0, ratios.length)
                .mapToDouble(asset -> StrictMath.log(market.spotLessDividends(asset)))
                .toArray();
        normals = new double[ratios.length][];
        Arrays.setAll(normals, asset -> scratch.keptRow());
        mixed = new double[ratios.length][];
        Arrays.setAll(mixed, asset -> scratch.keptRow());
        variance = scratch.keptRow();
    }

    void load(int block) {
        this.block = block;
        tracks = scenarios.tracks(names, block);
    }

    /** The rows of every asset's model state on a date. */
    List<double[]> stateOn(int date) {
        return tracks.stream().flatMap(track -> track.state(date).stream()).toList();
    }

    /**
     * Sets the draws for a window's lows (side -1) or highs (1) since the date before this one. Each day has its own
     * place in them, so trades see the same hits wherever their windows start and end.
     */
    void seekExtremes(Watch window, int date, int side) {
        draws.start((2L * date + Math.max(side, 0)) << Integer.SIZE | block);
        Shocks byDay = draws.stream(names.get(window.basket().asset(0)), Purpose.EXTREMES);
        int first = date == 0 ? 0 : daily.node(scenarios.time(date - 1));
        for (int node = first + 1; daily.time(node) <= window.start() + Life.INSTANT; node++) byDay.next();
    }

    @Override
    public List<String> factors() {
        return List.of();
    }

    @Override
    public double start(int asset) {
        return starts[asset];
    }

    @Override
    public Correlation correlation() {
        return correlation;
    }

    @Override
    public boolean stepsExactly() {
        return true;
    }

    @Override
    public boolean isCertain() {
        return false;
    }

    @Override
    public Evolution evolution(Scratch unused) {
        return this;
    }

    @Override
    public void advance(int step, double[][] shocks, double[][] from, double[][] to) {
        double time = grid.time(step + 1);
        int node = daily.node(time);
        for (int asset = 0; asset < to.length; asset++) {
            Rows.affine(1, tracks.get(asset).logs(node), logRatios[asset], to[asset]);
        }
        if (daily.time(node) - time <= Life.INSTANT) return;
        double dayStart = daily.time(node - 1);
        double left = Math.max(grid.time(step), dayStart);
        double span = daily.time(node) - left;
        double share = (time - left) / span;
        drawAt(time);
        double[][] bridged = correlation.mix(scratch.kernels(), normals, mixed);
        for (int asset = 0; asset < to.length; asset++) {
            Track track = tracks.get(asset);
            double[] out = to[asset];
            Rows.affine(share, out, left > dayStart ? 0 : (1 - share) * logRatios[asset], out);
            Rows.addScaled(1 - share, left > dayStart ? from[asset] : track.logs(node - 1), out);
            track.variance(node - 1, share * (1 - share) * span / (daily.time(node) - dayStart), variance);
            double[] shock = bridged[asset];
            for (int p = 0; p < LANES; p++) out[p] = fma(Math.sqrt(variance[p]), shock[p], out[p]);
        }
    }

    /** Asked only inside continuous windows, where no step is longer than one of the scenarios'. */
    @Override
    public void variance(int step, int asset, double[] out) {
        int node = daily.node(grid.time(step + 1));
        double share = (grid.time(step + 1) - grid.time(step)) / (daily.time(node) - daily.time(node - 1));
        tracks.get(asset).variance(node - 1, share, out);
    }

    @Override
    public List<double[]> state() {
        return List.of();
    }

    private void drawAt(double time) {
        long tick = Math.round(time * 1e9);
        for (int asset = 0; asset < normals.length; asset++) {
            Purpose.SCENARIO_BRIDGE
                    .key(scenarios.joint().seed(), StreamKey.source(names.get(asset)) + tick)
                    .start(block, lanes);
            scratch.kernels().normals(lanes, normals[asset], mixed[asset]);
        }
    }
}
