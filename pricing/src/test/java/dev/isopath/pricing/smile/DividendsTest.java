package dev.isopath.pricing.smile;

import static dev.isopath.pricing.smile.Markets.A;
import static dev.isopath.pricing.smile.Markets.ALWAYS;
import static dev.isopath.pricing.smile.Markets.YEAR;
import static dev.isopath.pricing.smile.Markets.black;
import static dev.isopath.pricing.smile.Markets.price;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.isopath.pricing.Monitor;
import dev.isopath.pricing.Pricer;
import dev.isopath.pricing.Settings;
import dev.isopath.pricing.Trade;
import dev.isopath.pricing.Valuation;
import dev.isopath.pricing.calibration.Calibration;
import dev.isopath.pricing.market.Asset;
import dev.isopath.pricing.market.Dividend;
import dev.isopath.pricing.market.Market;
import dev.isopath.pricing.market.ModelChoice;
import dev.isopath.pricing.market.RateCurve;
import dev.isopath.pricing.market.Volatility;
import dev.isopath.pricing.payoff.Product;
import dev.isopath.pricing.product.AsianOption;
import dev.isopath.pricing.product.Barrier;
import dev.isopath.pricing.product.EuropeanOption;
import dev.isopath.pricing.product.OptionType;
import dev.isopath.pricing.product.Timing;
import dev.isopath.pricing.product.TouchOption;
import dev.isopath.pricing.risk.ExposureProfile;
import dev.isopath.pricing.risk.ExposureResult;
import dev.isopath.pricing.risk.ExposureSettings;
import dev.isopath.pricing.risk.Position;
import dev.isopath.pricing.terms.Schedule;
import dev.isopath.pricing.terms.Time;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An asset has one process, whatever the trade. */
class DividendsTest {
    private static final double RATE = 0.05;
    private static final double YIELD = 0.03;
    private static final double[] EX_DATES = {0.2, 0.8, 1.4};
    private static final double[] CASH = {3, 4, 5};
    private static final Asset PAYER = Markets.asset()
            .withDividendYield(RateCurve.flat(YIELD))
            .withDividends(IntStream.range(0, 3)
                    .mapToObj(i -> new Dividend(Time.years(EX_DATES[i]), CASH[i]))
                    .toList());

    /** The value at a time of the dividends after it. */
    private static double toCome(double years) {
        return IntStream.range(0, 3)
                .mapToDouble(i -> EX_DATES[i] > years ? CASH[i] * Math.exp((RATE - YIELD) * (years - EX_DATES[i])) : 0)
                .sum();
    }

    private static double forward(double years) {
        return (100 - toCome(0)) * Math.exp((RATE - YIELD) * years) + toCome(years);
    }

    /** Quotes of a price whose dividends are fixed cash, and whose rest is lognormal at 20%. */
    private static double quote(double years, double strike) {
        double call = black(forward(years) - toCome(years), strike - toCome(years), 0.2 * Math.sqrt(years));
        return Markets.implied(100 * call / forward(years), 100 * strike / forward(years)) / Math.sqrt(years);
    }

    private static Market market(String model) {
        Asset asset = model.equals("heston")
                ? PAYER.withHeston(Markets.FELLER_HOLDS)
                : PAYER.withVolatility(
                        model.equals("flat") ? Volatility.flat(0.2) : Markets.quotes(DividendsTest::quote));
        return Markets.market(RATE, model.equals("gbm on a smile") ? asset.withModel(ModelChoice.GBM) : asset);
    }

    private static List<ExposureProfile.Point> exposure(Market market, int scenarios, Trade... trades) {
        List<Position> book =
                Stream.of(trades).map(trade -> Position.of(trade).in("set")).toList();
        ExposureSettings settings =
                ExposureSettings.DEFAULT.withSteps(3).withScenarios(scenarios).withHorizon(Time.years(0.9));
        try (Pricer pricer = Pricer.withThreads(2)) {
            ExposureResult result = pricer.risk().exposure(book, market, settings, Monitor.NONE);
            assertThat(result.failures()).isEmpty();
            assertThat(result.profiles().get(0).points()).hasSize(4);
            return result.profiles().get(0).points();
        }
    }

    @Test
    void aEuropeanIsBlacksFormulaOnTheForward() {
        assertThat(price(Markets.call(95), market("flat"), Settings.DEFAULT).price())
                .isCloseTo(Math.exp(-RATE) * black(forward(1), 95, 0.2), within(1e-11));
    }

    @Test
    void underLocalVolatilityTheDividendsAreFixedCashAndTheQuotesAreReturned() {
        Market market = market("local");
        assertThat(Calibration.localVolatility(market, "A").rootMeanSquareError())
                .isLessThan(0.01);
        Valuation call = price(Markets.call(95), market, Settings.DEFAULT);
        assertThat(call.price())
                .isCloseTo(
                        Math.exp(-RATE) * black(forward(1), 95, quote(1, 95)), within(4 * call.standardError() + 2e-3));
    }

    /** The references are by Crank and Nicolson's scheme on the price itself, with drops of 3 and 4 in cash. */
    @Test
    void aContinuousBarrierSeesFixedCashDrop() {
        DoubleUnaryOperator cash = years -> (years < 0.2 ? 3 * Math.exp(RATE * (years - 0.2)) : 0)
                + (years < 0.8 ? 4 * Math.exp(RATE * (years - 0.8)) : 0);
        Volatility quotes = Markets.quotes((years, strike) -> {
            double rest = (100 - cash.applyAsDouble(0)) * Math.exp(RATE * years);
            double forward = rest + cash.applyAsDouble(years);
            double call = black(rest, strike - cash.applyAsDouble(years), 0.2 * Math.sqrt(years));
            return Markets.implied(100 * call / forward, 100 * strike / forward) / Math.sqrt(years);
        });
        Market market = Markets.market(
                RATE,
                Markets.asset().withDividends(PAYER.dividends().subList(0, 2)).withVolatility(quotes));
        Valuation touch = price(
                TouchOption.oneTouch(Barrier.down(A, 85, ALWAYS), 100, Timing.HIT),
                market,
                Settings.DEFAULT.withTolerance(1e-3));
        assertThat(touch.price()).isCloseTo(46.5613, within(4 * touch.standardError() + 0.01));
    }

    @ParameterizedTest
    @ValueSource(strings = {"flat", "local", "heston", "gbm on a smile"})
    void aLongOptionsDiscountedExposureIsFlat(String model) {
        Market market = market(model);
        boolean lognormal = model.equals("flat") || model.startsWith("gbm");
        Product put = EuropeanOption.of(A, OptionType.PUT, 85, Time.years(1.5));
        List<ExposureProfile.Point> points =
                exposure(market, lognormal ? 60_000 : 4096, new Trade("put", put, 1, market));
        double today = points.get(0).expected().value();
        for (ExposureProfile.Point point : points) {
            assertThat(point.discountedExpected().standardError()).isLessThan(0.03 * today);
            assertThat(point.discountedExpected().value())
                    .isCloseTo(today, within(4 * point.discountedExpected().standardError() + 1e-12));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"flat", "local", "heston", "gbm on a smile"})
    void twoAsiansThatDifferOnlyInTheirExpiryNetToNothing(String model) {
        Market market = market(model);
        AsianOption asian = AsianOption.fixedStrike(A, OptionType.CALL, 95, Schedule.evenly(6, Time.years(0.7)));
        Time payment = Time.years(1.5);
        Trade bought = new Trade("long", asian.payingOn(payment), 1, market);
        Trade sold = new Trade("short", asian.expiringOn(payment), -1, market);
        for (ExposureProfile.Point point : exposure(market, 512, bought, sold)) {
            assertThat(point.expected().value() + point.expectedNegative().value())
                    .isLessThan(1e-12);
        }
    }

    @Test
    void underGbmABoxSpreadOnASmileIsCash() {
        Market market = Markets.SKEWED.withModel(ModelChoice.GBM);
        BiFunction<OptionType, Double, Product> option = (type, strike) -> EuropeanOption.of(A, type, strike, YEAR);
        List<ExposureProfile.Point> points = exposure(
                market,
                2048,
                new Trade("a", option.apply(OptionType.CALL, 80.0), 1, market),
                new Trade("b", option.apply(OptionType.PUT, 80.0), -1, market),
                new Trade("c", option.apply(OptionType.CALL, 120.0), -1, market),
                new Trade("d", option.apply(OptionType.PUT, 120.0), 1, market));
        points.forEach(point -> assertThat(point.potential().value()).isCloseTo(40, within(1e-3)));
    }
}
