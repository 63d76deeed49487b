package dev.isopath.pricing.internal.ageing;

import static dev.isopath.engine.internal.kernel.Rows.LANES;

import dev.isopath.engine.internal.kernel.Kernels;
import dev.isopath.pricing.internal.contract.Watch;
import dev.isopath.pricing.payoff.Paths;
import dev.isopath.pricing.payoff.Underlying;
import dev.isopath.pricing.terms.Schedule;
import java.util.List;
import java.util.stream.IntStream;

/** What a trade has been through on one block of scenarios, by one date. Rows have one element a scenario. */
final class Lived {
    private final Life life;
    private final Replay replay;
    private final Kernels kernels;
    private final List<LivedSeries> series;
    private final double[][] spots;
    private int date;

    Lived(Life life, Replay replay, Kernels kernels) {
        this.kernels = kernels;
        this.life = life;
        this.replay = replay;
        List<Watch> watches = life.contract().watches();
        series = IntStream.range(0, watches.size())
                .mapToObj(i -> new LivedSeries(watches.get(i), life.market(), life.elapsed(i)))
                .toList();
        spots = new double[life.market().assets().size()][];
    }

    /** Dates come in order, and the first starts a new block. */
    void moveTo(int date, Paths paths) {
        this.date = date;
        for (int asset = 0; asset < spots.length; asset++) {
            Underlying alone = Underlying.of(life.market().assets().get(asset).name());
            spots[asset] = paths.along(alone, life.onDates()).prices(date);
        }
        for (LivedSeries one : series) {
            if (date == 0) one.restart(paths);
            one.moveTo(time(), paths, side -> replay.seekExtremes(one.watch(), date, side));
        }
    }

    Kernels kernels() {
        return kernels;
    }

    int date() {
        return date;
    }

    double time() {
        return life.time(date);
    }

    double[] spots(int asset) {
        return spots[asset];
    }

    /** An asset's price less the dividends that the trade escrows, kept above 0 where they would take it all. */
    void spotsLessDividends(int asset, double[] out) {
        double escrow = life.market().escrow(asset, time(), false);
        double[] prices = spots[asset];
        for (int p = 0; p < LANES; p++) out[p] = Math.max(prices[p] - escrow, 1e-9 * prices[p]);
    }

    List<double[]> modelState() {
        return replay.stateOn(date);
    }

    LivedSeries series(int watch) {
        return series.get(watch);
    }

    LivedSeries series(Underlying underlying, Schedule schedule) {
        return series.get(life.contract().indexOf(underlying, schedule));
    }
}
