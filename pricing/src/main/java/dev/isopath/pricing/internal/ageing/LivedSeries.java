package dev.isopath.pricing.internal.ageing;

import static dev.isopath.engine.internal.kernel.Rows.LANES;

import dev.isopath.engine.internal.kernel.Rows;
import dev.isopath.pricing.internal.contract.Known;
import dev.isopath.pricing.internal.contract.Watch;
import dev.isopath.pricing.internal.market.TradeMarket;
import dev.isopath.pricing.payoff.Paths;
import dev.isopath.pricing.payoff.Series;
import dev.isopath.pricing.terms.Schedule;
import dev.isopath.pricing.terms.Time;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntConsumer;

/**
 * One observation's past in a block of scenarios: what is {@link Known} today, and then what each scenario has added.
 * A summary is brought up to date when it is asked for. Its rows must not be written to.
 */
final class LivedSeries {
    private record Levels(double lower, double upper) {}

    private final Watch watch;
    private final Known known;
    private final List<Schedule> elapsed;
    private final Map<Levels, Known.Hit> hits = new HashMap<>();
    private final Map<Double, Double> extremesToday = new HashMap<>();
    private final Map<List<Double>, Sum> ofPrices = new HashMap<>();
    private final Map<List<Double>, Sum> ofLogs = new HashMap<>();

    /** The dated series, or the pieces of the window that have passed. */
    private final List<Series> seen = new ArrayList<>();

    // Over the scenario alone, and without a date that falls on the present one.
    private final double[] lowest = Rows.create();
    private final double[] highest = Rows.create();

    private double time;
    private int datesMade;
    private int datesInExtremes;

    LivedSeries(Watch watch, TradeMarket market, List<Schedule> elapsed) {
        this.watch = watch;
        this.elapsed = elapsed;
        known = watch.known(market);
    }

    void restart(Paths paths) {
        seen.clear();
        if (!watch.isContinuous() && !elapsed.isEmpty()) seen.add(along(paths, 0));
        Arrays.fill(lowest, Double.POSITIVE_INFINITY);
        Arrays.fill(highest, Double.NEGATIVE_INFINITY);
        datesMade = watch.datesKnown();
        datesInExtremes = datesMade;
        ofPrices.values().forEach(Sum::restart);
        ofLogs.values().forEach(Sum::restart);
    }

    /** The seeker is given each side of a window's extremes, just before that one is drawn. */
    void moveTo(double time, Paths paths, IntConsumer seeker) {
        this.time = time;
        if (!watch.isContinuous()) {
            while (datesMade < watch.dates() && watch.time(datesMade) <= time + Life.INSTANT) datesMade++;
        } else if (seen.size() < elapsed.size()
                && years(elapsed.get(seen.size()).end()) <= time + Life.INSTANT) {
            Series piece = along(paths, seen.size());
            seen.add(piece);
            seeker.accept(-1);
            Rows.keepLowest(lowest, piece.lowest());
            seeker.accept(1);
            Rows.keepHighest(highest, piece.highest());
        }
    }

    Watch watch() {
        return watch;
    }

    /** How many of its dates are the present one or earlier. */
    int datesMade() {
        return datesMade;
    }

    double knownPrice(int date) {
        return known.price(date);
    }

    /** The prices on a date after today that has been reached. */
    double[] prices(int date) {
        return seen.get(0).prices(date - watch.datesKnown());
    }

    /** Whether a level was reached by today, which is the same in every scenario. */
    Known.Hit knownHit(double lower, double upper) {
        return hits.computeIfAbsent(new Levels(lower, upper), unseen -> known.hit(lower, upper, note -> {}));
    }

    /** Fills 1 where no level has been reached, before the present date or on it too, and 0 elsewhere. */
    void alive(double lower, double upper, boolean includingNow, double[] out) {
        Arrays.fill(out, knownHit(lower, upper) == Known.Hit.NONE ? 1 : 0);
        catchUp();
        for (int p = 0; p < LANES; p++) out[p] = lowest[p] > lower && highest[p] < upper ? out[p] : 0;
        if (!includingNow || datesInExtremes == datesMade) return;
        double[] now = prices(datesMade - 1);
        for (int p = 0; p < LANES; p++) out[p] = now[p] > lower && now[p] < upper ? out[p] : 0;
    }

    /** The highest price so far if side is 1, and the lowest if it is -1; infinite the other way if there is none. */
    void extreme(double side, double[] out) {
        Arrays.fill(out, extremesToday.computeIfAbsent(side, unseen -> known.extreme(side, note -> {})));
        catchUp();
        keep(side, out, side > 0 ? highest : lowest);
        if (datesInExtremes < datesMade) keep(side, out, prices(datesMade - 1));
    }

    static void keep(double side, double[] extreme, double[] prices) {
        if (side > 0) Rows.keepHighest(extreme, prices);
        else Rows.keepLowest(extreme, prices);
    }

    /** The average of prices, or of their logs, as it stood today. */
    Known.Averaging averaging(List<Double> weights, boolean logs) {
        return sum(weights, logs).averaging;
    }

    /** What the fixings so far add to that average. */
    double[] averageSoFar(List<Double> weights, boolean logs) {
        return sum(weights, logs).update();
    }

    private void catchUp() {
        for (; datesInExtremes < datesMade && watch.time(datesInExtremes) < time - Life.INSTANT; datesInExtremes++) {
            Rows.keepLowest(lowest, prices(datesInExtremes));
            Rows.keepHighest(highest, prices(datesInExtremes));
        }
    }

    private Series along(Paths paths, int piece) {
        return paths.along(watch.observation().underlying(), elapsed.get(piece));
    }

    private Sum sum(List<Double> weights, boolean logs) {
        Map<List<Double>, Sum> made = logs ? ofLogs : ofPrices;
        Sum sum = made.get(weights);
        if (sum == null) {
            sum = new Sum(known.averaging(weights, logs, note -> {}), logs);
            made.put(List.copyOf(weights), sum);
        }
        return sum;
    }

    private static double years(Time time) {
        return time.yearsFrom(Optional.empty());
    }

    private final class Sum {
        private final Known.Averaging averaging;
        private final boolean logs;
        private final double[] row = Rows.create();

        /** The next date, or the next piece of the window. */
        private int next;

        Sum(Known.Averaging averaging, boolean logs) {
            this.averaging = averaging;
            this.logs = logs;
            restart();
        }

        void restart() {
            Arrays.fill(row, averaging.fixedPart());
            next = watch.isContinuous() ? 0 : watch.datesKnown();
        }

        double[] update() {
            for (; !watch.isContinuous() && next < datesMade; next++) {
                double[] fixed = logs ? seen.get(0).logPrices(next - watch.datesKnown()) : prices(next);
                Rows.addScaled(averaging.weights()[next], fixed, row);
            }
            for (; watch.isContinuous() && next < seen.size(); next++) {
                Schedule.Continuous piece = (Schedule.Continuous) elapsed.get(next);
                double[] mean = logs
                        ? seen.get(next).geometricAverage(List.of())
                        : seen.get(next).average();
                for (int p = 0; logs && p < LANES; p++) mean[p] = StrictMath.log(mean[p]);
                Rows.addScaled(averaging.weights()[0] * (years(piece.end()) - years(piece.start())), mean, row);
            }
            return row;
        }
    }
}
