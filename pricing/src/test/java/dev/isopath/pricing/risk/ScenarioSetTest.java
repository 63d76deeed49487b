package dev.isopath.pricing.risk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.isopath.pricing.Monitor;
import dev.isopath.pricing.Pricer;
import dev.isopath.pricing.Settings;
import dev.isopath.pricing.internal.revaluation.ScenarioValues;
import dev.isopath.pricing.market.Asset;
import dev.isopath.pricing.market.Correlations;
import dev.isopath.pricing.market.Market;
import dev.isopath.pricing.market.RateCurve;
import dev.isopath.pricing.terms.Time;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ScenarioSetTest {
    private static final int PATHS = 100_000;
    private static final double ROOT = Math.sqrt(PATHS);

    /** Prices by underlying, step and path. */
    private static Map<String, double[][]> prices(ScenarioSet set, int threads, long first, int paths) {
        Map<String, double[][]> prices = new TreeMap<>();
        int steps = set.times().size();
        set.underlyings().forEach(name -> prices.put(name, new double[steps][paths]));
        try (Pricer pricer = Pricer.withThreads(threads)) {
            pricer.risk().scenarios(set, first, paths, Monitor.NONE, block -> {
                for (int asset = 0; asset < prices.size(); asset++) {
                    double[][] out = prices.get(set.underlyings().get(asset));
                    for (int i = 0; i < block.paths() * steps; i++) {
                        out[i % steps][(int) (block.firstPath() - first) + i / steps] =
                                block.price(asset, i / steps, i % steps);
                    }
                }
            });
        }
        return prices;
    }

    private static void assertMean(double[] values, double expected) {
        double error = Math.sqrt(ScenarioValues.variance(values)) / ROOT;
        assertThat(Arrays.stream(values).average().orElseThrow()).isCloseTo(expected, within(4 * error));
    }

    private static double[] logs(double[] prices) {
        return Arrays.stream(prices).map(Math::log).toArray();
    }

    @Test
    void meansVariancesAndCorrelationsMatchTheModel() {
        Map<String, double[][]> prices =
                prices(ScenarioSet.of(Books.MARKET, Books.day(400), 4, ScenarioSettings.DEFAULT), 2, 0, PATHS);
        double years = 400 / 365.0;
        assertMean(prices.get("ACME")[1], 100 * Math.exp(0.05 * years / 2));
        assertMean(prices.get("BOLT")[3], 100 * Math.exp(0.04 * years));
        assertMean(
                prices.get("PAYER")[3],
                (100 - 2 * Math.exp(-0.05 * 8 / 365) - 3 * Math.exp(-0.05 * 70 / 365)) * Math.exp(0.05 * years));
        double[] acme = logs(prices.get("ACME")[3]);
        double[] bolt = logs(prices.get("BOLT")[3]);
        assertThat(ScenarioValues.variance(acme)).isCloseTo(0.04 * years, withinPercentage(400 * Math.sqrt(2) / ROOT));
        assertThat(ScenarioValues.variance(bolt))
                .isCloseTo(0.0625 * years, withinPercentage(400 * Math.sqrt(2) / ROOT));
        // BOLT's volatility is 35% for 50 days, its forward volatility to day 300, and then 25%.
        double forward = Math.sqrt((0.0625 * 300 - 0.1225 * 50) / 250);
        double correlation = 0.6 * (0.35 * 50 + forward * 250 + 0.25 * 100) / 400 / 0.25;
        double[] sum =
                IntStream.range(0, PATHS).mapToDouble(p -> acme[p] + bolt[p]).toArray();
        double covariance =
                (ScenarioValues.variance(sum) - ScenarioValues.variance(acme) - ScenarioValues.variance(bolt)) / 2;
        assertThat(covariance / Math.sqrt(ScenarioValues.variance(acme) * ScenarioValues.variance(bolt)))
                .isCloseTo(correlation, within(4 * (1 - correlation * correlation) / ROOT));
    }

    @Test
    void realWorldPathsGrowAtTheDriftAndNeedNoRates() {
        Market market = Market.undated()
                .withAsset(Asset.of("A", "USD", 50, 0.3).withDrift(0.12).withDividendYield(RateCurve.flat(0.04)));
        ScenarioSet set =
                ScenarioSet.of(market, Time.years(2), 2, ScenarioSettings.DEFAULT.withMeasure(Measure.REAL_WORLD));
        assertMean(prices(set, 2, 0, PATHS).get("A")[1], 50 * Math.exp(0.24));
        assertThatThrownBy(() -> ScenarioSet.of(market, Time.years(2), 2, ScenarioSettings.DEFAULT))
                .hasMessageContaining("no rates for USD");
    }

    @Test
    void underOneCurrencysMeasureEveryConvertedPriceIsAMartingale() {
        double years = 400 / 365.0;
        Map<String, double[][]> inDollars = converted("USD");
        assertMean(
                IntStream.range(0, PATHS)
                        .mapToDouble(
                                p -> inDollars.get("BOLT")[0][p] * inDollars.get("EURUSD")[0][p])
                        .toArray(),
                110 * Math.exp(0.03 * years));
        Map<String, double[][]> inEuros = converted("EUR");
        assertMean(
                IntStream.range(0, PATHS)
                        .mapToDouble(p -> inEuros.get("ACME")[0][p] / inEuros.get("EURUSD")[0][p])
                        .toArray(),
                100 / 1.1 * Math.exp(0.06 * years));
    }

    private static Map<String, double[][]> converted(String currency) {
        ScenarioSettings settings = ScenarioSettings.DEFAULT.withConversion(Conversion.to(currency, Books.MARKET));
        return prices(ScenarioSet.of(Books.MARKET, Books.day(400), 1, settings), 2, 0, PATHS);
    }

    @Test
    void aPathIsTheSameWhateverTheRangeAndTheThreads() {
        ScenarioSet set = ScenarioSet.of(Books.MARKET, Books.day(365), 50, ScenarioSettings.DEFAULT);
        double[][] all = prices(set, 1, 0, 3000).get("PAYER");
        assertThat(prices(set, 7, 0, 3000).get("PAYER")).isDeepEqualTo(all);
        assertThat(prices(set, 2, 777, 1).get("PAYER")[49][0]).isEqualTo(all[49][777]);
        assertThat(prices(set, 3, 250, 1500).get("PAYER")[20]).isEqualTo(Arrays.copyOfRange(all[20], 250, 1750));
    }

    @Test
    void correlationsThatAreMissingOrImpossibleAreRefusedByName() {
        Market market =
                Market.flat("A", 1, 0, 0.2).withAsset(Asset.of("B", "", 1, 0.2)).withAsset(Asset.of("C", "", 1, 0.2));
        Correlations.Builder pairs = Correlations.builder().pair("A", "B", 0.9).pair("A", "C", 0.9);
        Market missing = market.withCorrelations(pairs.build());
        assertThatThrownBy(() -> ScenarioSet.of(missing, Time.years(1), 1, ScenarioSettings.DEFAULT))
                .hasMessageContaining("B with C");
        Market impossible = market.withCorrelations(pairs.pair("B", "C", -0.9).build());
        assertThatThrownBy(() -> ScenarioSet.of(impossible, Time.years(1), 1, ScenarioSettings.DEFAULT))
                .hasMessageContaining("impossible");
        ScenarioSettings repair = ScenarioSettings.DEFAULT.withPricing(Settings.DEFAULT.withRepairCorrelation(true));
        assertThat(ScenarioSet.of(impossible, Time.years(1), 1, repair).notes())
                .singleElement()
                .asString()
                .contains("repaired");
    }

    private static Market correlated(Stream<String> names) {
        Map<String, Asset> assets = names.collect(Collectors.toMap(name -> name, name -> Asset.of(name, "", 100, 0.2)));
        return new Market(Optional.empty(), assets, Map.of("", RateCurve.ZERO), Correlations.constant(0.3));
    }

    @Test
    void theLetterCaseOfNamesChangesNoPath() {
        List<Map<String, double[][]>> both = Stream.of(Stream.of("ASH", "BOX", "ELM"), Stream.of("ash", "Box", "elm"))
                .map(names -> ScenarioSet.of(correlated(names), Time.years(1), 2, ScenarioSettings.DEFAULT))
                .map(set -> prices(set, 1, 0, 10))
                .toList();
        both.get(1)
                .forEach((name, prices) ->
                        assertThat(prices).isDeepEqualTo(both.get(0).get(name.toUpperCase(Locale.ROOT))));
    }

    @Test
    @Tag("full")
    void aThousandAssetsKeepTheirVariancesAndCorrelations() {
        int paths = 4096;
        Market market = correlated(IntStream.range(0, 1000).mapToObj(asset -> "A" + asset));
        Map<String, double[][]> prices =
                prices(ScenarioSet.of(market, Time.years(1), 1, ScenarioSettings.DEFAULT), 2, 0, paths);
        double[] last = logs(prices.get("A999")[0]);
        for (String name : List.of("A0", "A500", "A998")) {
            double[] other = logs(prices.get(name)[0]);
            double[] gaps = IntStream.range(0, paths)
                    .mapToDouble(p -> last[p] - other[p])
                    .toArray();
            assertThat(ScenarioValues.variance(other)).isCloseTo(0.04, withinPercentage(400 * Math.sqrt(2.0 / paths)));
            assertThat(ScenarioValues.variance(gaps))
                    .isCloseTo(2 * 0.04 * (1 - 0.3), withinPercentage(400 * Math.sqrt(2.0 / paths)));
        }
    }
}
