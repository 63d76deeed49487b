package dev.isopath.pricing.internal.ageing;

import static dev.isopath.engine.internal.kernel.Rows.LANES;

import dev.isopath.engine.internal.kernel.Rows;
import dev.isopath.engine.internal.kernel.Scratch;
import dev.isopath.pricing.internal.contract.Contract;
import dev.isopath.pricing.internal.contract.Dates;
import dev.isopath.pricing.internal.contract.Known;
import dev.isopath.pricing.internal.contract.Watch;
import dev.isopath.pricing.internal.market.Grid;
import dev.isopath.pricing.internal.market.TradeMarket;
import dev.isopath.pricing.payoff.Cashflows;
import dev.isopath.pricing.payoff.Paths;
import dev.isopath.pricing.payoff.Series;
import dev.isopath.pricing.payoff.Timeline;
import dev.isopath.pricing.payoff.Underlying;
import dev.isopath.pricing.terms.Schedule;
import dev.isopath.pricing.terms.Time;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Runs a trade's own payoff on paths that follow a scenario up to a date, and a simulation after it. So any product
 * ages, with no code of its own.
 */
final class Splice implements Paths, Cashflows {
    /** The simulation's side of one block: its paths, where it takes cash, and the row that it adds that cash to. */
    @SuppressWarnings("ArrayRecordComponent")
    record Future(Paths paths, Cashflows cash, double[] paid) {}

    private final Contract contract;
    private final TradeMarket market;
    private final double time;
    private final boolean withCashReceived;
    private final List<Optional<Schedule>> remaining;
    private final Lived lived;
    private final Scratch scratch;
    private final List<Joined> series = new ArrayList<>();
    private @Nullable Future future;
    private int[] scenarios = {};
    private double[] values = {};

    Splice(Life life, Lived lived, boolean withCashReceived, Scratch scratch) {
        this.lived = lived;
        this.withCashReceived = withCashReceived;
        this.scratch = scratch;
        contract = life.contract();
        market = life.market();
        time = lived.time();
        remaining =
                contract.watches().stream().map(watch -> remaining(watch, time)).toList();
        for (int watch = 0; watch < remaining.size(); watch++) series.add(new Joined(watch));
    }

    /** The part of a schedule that is after a time. */
    static Optional<Schedule> remaining(Watch watch, double time) {
        if (watch.end() <= time + Life.INSTANT) return Optional.empty();
        return Optional.of(
                watch.isContinuous()
                        ? Schedule.continuous(Time.years(Math.max(watch.start(), time)), Time.years(watch.end()))
                        : Life.listed(Life.after(watch, time)));
    }

    List<Timeline.Observation> observationsToCome() {
        List<Timeline.Observation> observations = new ArrayList<>();
        for (int i = 0; i < remaining.size(); i++) {
            Underlying underlying = contract.watches().get(i).observation().underlying();
            remaining.get(i).ifPresent(schedule -> observations.add(Life.observation(underlying, schedule)));
        }
        return observations;
    }

    /**
     * Fills each path's value on the date.
     *
     * @param scenarios for each path, the lane of the scenario that it follows
     * @param future null if the trade is settled
     */
    void value(int[] scenarios, @Nullable Future future, double[] values) {
        this.scenarios = scenarios;
        this.future = future;
        this.values = values;
        Arrays.fill(values, 0);
        contract.product().pay(this, this);
    }

    @Override
    public Series along(Underlying underlying, Schedule schedule) {
        return series.get(contract.indexOf(underlying, schedule));
    }

    @Override
    public double[] at(Underlying underlying, Time when) {
        return along(underlying, Schedule.at(when)).prices(0);
    }

    @Override
    public Time time(Schedule schedule, int date) {
        return Dates.time(schedule, date, contract.today());
    }

    @Override
    public double[] row(double value) {
        return scratch.row(value);
    }

    /** Remarks on the past come from today's valuation. */
    @Override
    public void note(String remark) {}

    @Override
    public void pay(Time when, double[] amounts) {
        double paid = contract.years(when);
        if (paid >= time - Life.INSTANT) {
            Rows.addScaled(StrictMath.exp(-market.rates().between(time, paid)), amounts, values);
        } else if (withCashReceived && paid >= -Grid.SAME_TIME) {
            Rows.addScaled(1, amounts, values);
        }
    }

    @Override
    public void payAtHit(Series watched, double lower, double upper, double amount) {
        Joined joined = (Joined) watched;
        double[] due = scratch.row();
        paidAtHit(joined.past, lower, upper, withCashReceived, due, scratch.row());
        Rows.addScaled(amount, spread(due), values);
        if (!joined.hasFuture() || joined.alreadyHit(lower, upper)) return;
        Future onward = Objects.requireNonNull(future);
        Arrays.fill(onward.paid(), 0);
        onward.cash().payAtHit(joined.toCome(), lower, upper, amount);
        Rows.addProduct(1 / market.discount(time), joined.alive(lower, upper), onward.paid(), values);
    }

    /** Fills 1 where a hit falls on the present date, or, with the cash received, on any from today to then. */
    static void paidAtHit(
            LivedSeries past, double lower, double upper, boolean withCashReceived, double[] out, double[] spare) {
        if (withCashReceived) Arrays.fill(out, past.knownHit(lower, upper) == Known.Hit.EARLIER ? 0 : 1);
        else past.alive(lower, upper, false, out);
        past.alive(lower, upper, true, spare);
        Rows.addScaled(-1, spare, out);
    }

    /** Turns a row by scenario into a new one by path. */
    private double[] spread(double[] byScenario) {
        double[] row = scratch.row();
        for (int p = 0; p < LANES; p++) row[p] = byScenario[scenarios[p]];
        return row;
    }

    /** The weights that an average still has to give, and their sum. */
    private record Rest(List<Double> weights, double total) {}

    private final class Joined implements Series {
        private final LivedSeries past;
        private final Watch watch;
        private final Optional<Schedule> rest;
        private final Map<Known.Averaging, Rest> rests = new HashMap<>();

        Joined(int index) {
            past = lived.series(index);
            watch = past.watch();
            rest = remaining.get(index);
        }

        boolean hasFuture() {
            return rest.isPresent();
        }

        Series toCome() {
            return Objects.requireNonNull(future)
                    .paths()
                    .along(watch.observation().underlying(), rest.orElseThrow());
        }

        double[] alive(double lower, double upper) {
            double[] alive = scratch.row();
            past.alive(lower, upper, true, alive);
            return spread(alive);
        }

        @Override
        public int dates() {
            return watch.dates();
        }

        @Override
        public double[] prices(int date) {
            if (Objects.checkIndex(date, dates()) < watch.datesKnown()) return scratch.row(past.knownPrice(date));
            return date < past.datesMade() ? spread(past.prices(date)) : toCome().prices(date - past.datesMade());
        }

        @Override
        public double[] logPrices(int date) {
            if (date >= past.datesMade()) return toCome().logPrices(date - past.datesMade());
            double[] row = prices(date);
            scratch.kernels().log(row, row);
            return row;
        }

        @Override
        public double fixedPart(List<Double> weights) {
            return past.averaging(weights, false).fixedPart();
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
        public double[] survival(double lower, double upper) {
            double[] alive = alive(lower, upper);
            if (hasFuture() && !alreadyHit(lower, upper)) Rows.multiply(alive, toCome().survival(lower, upper), alive);
            return alive;
        }

        @Override
        public boolean alreadyHit(double lower, double upper) {
            return past.knownHit(lower, upper) != Known.Hit.NONE;
        }

        @Override
        public boolean isOver() {
            return !watch.hasFuture();
        }

        private double[] extreme(double side) {
            double[] soFar = scratch.row();
            past.extreme(side, soFar);
            double[] extreme = spread(soFar);
            if (hasFuture()) LivedSeries.keep(side, extreme, side > 0 ? toCome().highest() : toCome().lowest());
            return extreme;
        }

        private double[] average(List<Double> weights, boolean logs) {
            double[] sum = spread(past.averageSoFar(weights, logs));
            if (!hasFuture()) return sum;
            Rest left = rests.computeIfAbsent(past.averaging(weights, logs), all -> rest(all, weights.isEmpty()));
            if (left.total() == 0) return sum;
            double[] mean = logs ? toCome().geometricAverage(left.weights()) : toCome().average(left.weights());
            if (logs) scratch.kernels().log(mean, mean);
            Rows.addScaled(left.total(), mean, sum);
            return sum;
        }

        private Rest rest(Known.Averaging all, boolean equal) {
            if (watch.isContinuous()) {
                return new Rest(List.of(), all.weights()[0] * (watch.end() - Math.max(watch.start(), time)));
            }
            List<Double> weights = Arrays.stream(all.weights(), past.datesMade(), watch.dates())
                    .boxed()
                    .toList();
            return new Rest(equal ? List.of() : weights, weights.stream().reduce(0.0, Double::sum));
        }
    }
}
