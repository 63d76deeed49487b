package dev.isopath.pricing.internal.market;

import dev.isopath.engine.internal.model.Correlation;
import dev.isopath.engine.internal.model.GeometricBrownianMotion;
import dev.isopath.engine.internal.model.Model;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;

/**
 * The market as one trade sees it. Times are years from today.
 *
 * <p>Cash dividends are escrowed: a price is a lognormal part plus the value of the dividends still to come before the
 * trade's expiry.
 *
 * @param now when the spot is seen and values are discounted to: 0, unless it is shifted for theta
 * @param assets in the order of their names, so that the order in a basket moves nothing
 */
public record TradeMarket(double now, String currency, Curve rates, List<Quotes> assets, Correlation correlation) {
    /** In years. A scenario has no price by which to choose its steps. */
    private static final double SCENARIO_STEP = 1.0 / 100;

    private static final int FEWEST_SCENARIO_STEPS = 24;

    public double discount(double time) {
        return StrictMath.exp(-rates.between(now, time));
    }

    public double[] spots() {
        return assets.stream().mapToDouble(Quotes::spot).toArray();
    }

    public boolean hasCashDividends(int asset) {
        return !assets.get(asset).dividends().isEmpty();
    }

    /** The value at a time of the dividends after it; just before an ex-date, that day's too. */
    public double escrow(int asset, double time, boolean justBefore) {
        double value = 0;
        for (Quotes.Cash cash : assets.get(asset).dividends()) {
            boolean toCome = justBefore ? cash.time() > time - Grid.SAME_TIME : cash.time() > time + Grid.SAME_TIME;
            if (toCome) value += cash.amount() * StrictMath.exp(-rates.between(time, cash.time()));
        }
        return value;
    }

    /** The log of a level for the lognormal part. One that the dividends alone exceed is put out of its reach. */
    public static double logLessEscrow(double level, double escrow) {
        return Double.isInfinite(level) ? level : StrictMath.log(Math.max(level - escrow, Double.MIN_NORMAL));
    }

    /** Today's value of the lognormal part. */
    public double spotLessDividends(int asset) {
        return assets.get(asset).spot() - escrow(asset, now, false);
    }

    /** The variance of the lognormal part's log, at each of some times. */
    public double[] variances(int asset, double[] times) {
        Curve variance = assets.get(asset).volatility().variance();
        double[] variances = new double[times.length];
        for (int i = 0; i < times.length; i++) variances[i] = Math.max(0, variance.between(now, times[i]));
        return variances;
    }

    /** The mean of the lognormal part's log, at each of some times. */
    public double[] logMeans(int asset, double[] times) {
        double start = StrictMath.log(spotLessDividends(asset));
        Curve yield = assets.get(asset).yield();
        double[] means = variances(asset, times);
        for (int i = 0; i < times.length; i++) {
            means[i] = start + (rates.between(now, times[i]) - yield.between(now, times[i]) - means[i] / 2);
        }
        return means;
    }

    /** The log of the lognormal part's mean, at each of some times. */
    public double[] logForwards(int asset, double[] times) {
        double start = StrictMath.log(spotLessDividends(asset));
        Curve yield = assets.get(asset).yield();
        return Arrays.stream(times)
                .map(time -> start + (rates.between(now, time) - yield.between(now, time)))
                .toArray();
    }

    /** Whether every asset is lognormal. If not, {@link #lognormals} and its moments are only a rough likeness. */
    public boolean isLognormal() {
        return assets.stream().allMatch(asset -> asset.dynamics() instanceof Dynamics.Lognormal);
    }

    /**
     * The assets' risk-neutral motion, each under its own model, on some times that start from {@link #now}. Unless
     * the market is lognormal, they must come from a grid that has been through {@link #withModelSteps}. A model may
     * have more factors than assets.
     */
    public Model model(double[] times) {
        return isLognormal() ? lognormals(times) : SmileMotion.of(this, times);
    }

    /** A grid with the further times that the models need for paths that are fit to be scenarios. */
    public Grid withModelSteps(Grid grid) {
        if (isLognormal()) return grid;
        return coarsestFor(grid).withStepsOfAtMost(Math.min(SCENARIO_STEP, grid.end() / FEWEST_SCENARIO_STEPS));
    }

    /** A grid with only those further times that the models cannot do without. Its steps may leave a large bias. */
    public Grid coarsestFor(Grid grid) {
        if (isLognormal()) return grid;
        // A fitted surface is rough, and a bridge across its features errs in a way that halving hardly shows.
        boolean local = assets.stream().anyMatch(asset -> asset.dynamics() instanceof Dynamics.Local);
        return (local ? grid.refined(2, false) : grid)
                .with(SmileMotion.knots(this))
                .withStepsOfAtMost(SmileMotion.longestStep(this));
    }

    /** All the assets as lognormals on a grid. */
    public GeometricBrownianMotion lognormals(double[] times) {
        double[][] means = new double[assets.size()][];
        double[][] variances = new double[assets.size()][];
        for (int asset = 0; asset < means.length; asset++) {
            means[asset] = logMeans(asset, times);
            variances[asset] = variances(asset, times);
        }
        return new GeometricBrownianMotion(assets.stream().map(Quotes::name).toList(), means, variances, correlation);
    }

    /** The times at which a volatility changes. */
    public DoubleStream volatilityKnots() {
        return assets.stream()
                .flatMapToDouble(asset -> asset.volatility().variance().knots());
    }

    /** The times at which any rate, yield or volatility changes, or a dividend drops. */
    public DoubleStream knots() {
        DoubleStream own = assets.stream()
                .flatMapToDouble(asset -> DoubleStream.concat(
                        asset.yield().knots(), asset.dividends().stream().mapToDouble(Quotes.Cash::time)));
        return DoubleStream.concat(DoubleStream.concat(rates.knots(), volatilityKnots()), own);
    }

    public TradeMarket withSpotShift(int asset, double shift) {
        Quotes old = assets.get(asset);
        return with(asset, old.withSpot(old.spot() + shift));
    }

    /** Empty where the shifted quotes would be impossible. */
    public Optional<TradeMarket> withVolatilityShift(int asset, double shift) {
        return assets.get(asset).withVolatilityShift(shift).map(quotes -> with(asset, quotes));
    }

    public TradeMarket withRateShift(double shift) {
        List<Quotes> refitted =
                assets.stream().map(quotes -> quotes.withRateShift(shift)).toList();
        return new TradeMarket(now, currency, rates.plus(shift), refitted, correlation);
    }

    /** The same spots and forward curves, a moment later. The moment must end before the trade's next date. */
    public TradeMarket later(double years) {
        return new TradeMarket(now + years, currency, rates, assets, correlation);
    }

    private TradeMarket with(int asset, Quotes quotes) {
        List<Quotes> changed = new ArrayList<>(assets);
        changed.set(asset, quotes);
        return new TradeMarket(now, currency, rates, changed, correlation);
    }
}
