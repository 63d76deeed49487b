package dev.isopath.pricing.internal.path;

import static dev.isopath.engine.internal.kernel.Rows.LANES;

import dev.isopath.engine.internal.kernel.Rows;
import dev.isopath.engine.internal.random.Draws;
import dev.isopath.engine.internal.run.Estimator;
import dev.isopath.pricing.internal.Require;
import dev.isopath.pricing.internal.contract.Contract;
import dev.isopath.pricing.internal.contract.Dates;
import dev.isopath.pricing.internal.contract.Watch;
import dev.isopath.pricing.internal.market.Grid;
import dev.isopath.pricing.internal.market.TradeMarket;
import dev.isopath.pricing.payoff.Cashflows;
import dev.isopath.pricing.payoff.Paths;
import dev.isopath.pricing.payoff.Series;
import dev.isopath.pricing.payoff.Underlying;
import dev.isopath.pricing.terms.InvalidTermException;
import dev.isopath.pricing.terms.Schedule;
import dev.isopath.pricing.terms.Time;
import java.util.Arrays;

/** One thread's side of a product's payoff: the paths that it reads and the cash that it pays, block after block. */
final class Block implements Paths, Cashflows, Estimator.Sampler {
    private final Contract contract;
    private final TradeMarket market;
    private final Grid grid;
    private final Draws draws;
    private final Findings findings;
    private final AssetPaths assets;
    private final WatchedSeries[] series;
    private double[] values = {};

    Block(PathEstimator estimator, Draws draws, Findings findings) {
        this.draws = draws;
        this.findings = findings;
        contract = estimator.contract();
        market = estimator.market();
        grid = estimator.grid();
        assets = new AssetPaths(estimator, draws, findings);
        series = new WatchedSeries[contract.watches().size()];
        Arrays.setAll(series, i -> {
            Watch watch = contract.watches().get(i);
            return watch.isContinuous() ? new ContinuousSeries(watch, this) : new DatedSeries(watch, this);
        });
    }

    TradeMarket market() {
        return market;
    }

    Grid grid() {
        return grid;
    }

    Draws draws() {
        return draws;
    }

    Findings findings() {
        return findings;
    }

    AssetPaths assets() {
        return assets;
    }

    @Override
    public void sample(double[] values) {
        this.values = values;
        Arrays.fill(values, 0);
        assets.restart();
        for (WatchedSeries one : series) one.restart();
        contract.product().pay(this, this);
    }

    @Override
    public Series along(Underlying underlying, Schedule schedule) {
        return series[contract.indexOf(underlying, schedule)];
    }

    @Override
    public double[] at(Underlying underlying, Time time) {
        return along(underlying, Schedule.at(time)).prices(0);
    }

    @Override
    public Time time(Schedule schedule, int date) {
        return Dates.time(schedule, date, contract.today());
    }

    @Override
    public double[] row(double value) {
        return draws.scratch().row(value);
    }

    @Override
    public void note(String remark) {
        findings.note(() -> remark);
    }

    @Override
    public void pay(Time when, double[] amounts) {
        double time = contract.years(when);
        if (time > contract.payment() + Grid.SAME_TIME) {
            throw new InvalidTermException(
                    "payment_date", "the payoff pays on " + when + ", after its timeline's last payment");
        }
        Require.that(amounts.length == LANES, "", "the payoff must pay one amount a path: take rows from Paths.row");
        if (time >= -Grid.SAME_TIME) Rows.addScaled(market.discount(time), amounts, values);
    }

    @Override
    public void payAtHit(Series watched, double lower, double upper, double amount) {
        ((WatchedSeries) watched).addHit(lower, upper, amount, values);
    }
}
