package dev.isopath.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assumptions.assumeThat;

import dev.isopath.api.MarketData;
import dev.isopath.api.ReadOptions;
import dev.isopath.pricing.market.Market;
import dev.isopath.pricing.market.Volatility;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The figures for the ECB's rates are from pandas: {@code std}, {@code corr} and {@code ewm} of log returns. */
class EstimateCommandTest {
    private static final Path ECB = Run.ROOT.resolve("../shared/market/ecb_eur_fx_2015_2023.csv");
    private static final String CLEAN = """
            Date,A,700
            2025-01-13,100,50.5
            2025-01-14,101,50
            2025-01-15,99.5,N/A
            2025-01-16,100.2,51
            2025-01-17,100.4,50.7
            """;

    @TempDir
    Path folder;

    private Run estimate(Path history, Object... more) {
        Stream<Object> usual = Stream.of("estimate", history, "--out", folder.resolve("market"));
        return Run.of(Stream.concat(usual, Arrays.stream(more)).toArray());
    }

    private Run estimate(String history, Object... more) throws IOException {
        // These histories are far too short, unless the window is as short.
        Object[] all =
                Stream.concat(Stream.of("--window", 4), Arrays.stream(more)).toArray();
        return estimate(Files.writeString(folder.resolve("ACME.csv"), history), all);
    }

    private Market market() {
        return MarketData.read(folder.resolve("market"), ReadOptions.DEFAULT).market();
    }

    private double volatility(String name) {
        return ((Volatility.Flat) market().asset(name).volatility().orElseThrow()).volatility();
    }

    @Test
    void theEcbHistoryLosesOnlyTheRouble() {
        assumeThat(ECB).exists();
        Run run = estimate(ECB);
        assertThat(run.status()).isZero();
        assertThat(run.err()).contains("dropped RUB: its prices end on 2022-03-01", "CHF moved -14.4% on 2015-01-15");
        assertThat(market().assets()).hasSize(14);
        assertThat(market().asset("USD").spot()).isEqualTo(1.105);
        assertThat(volatility("USD")).isCloseTo(0.08167561, within(1e-8));
        assertThat(volatility("DKK")).isCloseTo(0.00263334, within(1e-8));
        assertThat(market().correlations().between("USD", "HKD").orElseThrow()).isCloseTo(0.99703600, within(1e-8));
    }

    @Test
    void realWorldScenariosOnTheEcbEstimateLookLikeItsHistory() {
        assumeThat(ECB).exists();
        estimate(ECB);
        int paths = 20_000;
        Run run = Run.of(
                "scenarios",
                "--market",
                folder.resolve("market"),
                "--measure",
                "real-world",
                "--horizon",
                "1Y",
                "--steps",
                1,
                "--paths",
                paths);
        assertThat(run.status()).as(run.err()).isZero();
        List<Map<String, String>> rows = run.rows();
        Function<String, double[]> logs = name -> rows.stream()
                .mapToDouble(row -> Math.log(Double.parseDouble(row.get(name))))
                .toArray();
        Map.of("USD", 0.08167561, "JPY", 0.09249606, "CHF", 0.07401906, "DKK", 0.00263334, "HKD", 0.08125615)
                .forEach((name, volatility) -> assertThat(Math.sqrt(covariance(logs.apply(name), logs.apply(name))))
                        .isCloseTo(volatility, within(4 * volatility / Math.sqrt(2.0 * paths))));
        double[] usd = logs.apply("USD");
        double[] hkd = logs.apply("HKD");
        assertThat(covariance(usd, hkd) / Math.sqrt(covariance(usd, usd) * covariance(hkd, hkd)))
                .isCloseTo(0.997036, within(4 * (1 - 0.997 * 0.997) / Math.sqrt(paths)));
        // The dollar went from 1.2043 to 1.105 in 3,283 days, and its logarithm goes on at that pace.
        assertThat(Arrays.stream(usd).average().orElseThrow())
                .isCloseTo(
                        Math.log(1.105) + Math.log(1.105 / 1.2043) * 365 / 3283, within(4 * 0.0817 / Math.sqrt(paths)));
    }

    private static double covariance(double[] x, double[] y) {
        double meanX = Arrays.stream(x).average().orElseThrow();
        double meanY = Arrays.stream(y).average().orElseThrow();
        return IntStream.range(0, x.length)
                        .mapToDouble(i -> (x[i] - meanX) * (y[i] - meanY))
                        .sum()
                / (x.length - 1);
    }

    @Test
    void windowsWeightsAndDatesAgreeWithPandas() {
        assumeThat(ECB).exists();
        estimate(ECB, "--window", 250);
        assertThat(volatility("USD")).isCloseTo(0.07619629, within(1e-8));
        estimate(ECB, "--decay", 0.94);
        assertThat(volatility("USD")).isCloseTo(0.07023432, within(1e-7));
        assertThat(market().correlations().between("USD", "JPY").orElseThrow()).isCloseTo(-0.07762098, within(1e-7));
        estimate(ECB, "--date", "2022-03-01");
        assertThat(volatility("RUB")).isCloseTo(0.18601438, within(1e-8));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Closes\n\nDATE;A;700;\n17.01.2025;100,4;50,7;\n16.01.2025;100,2;51;\n15.01.2025;99,5;;\n14.01.2025;101;50;\n13.01.2025;100;50,5;\nSource: the exchange;;;\n",
                ",A,700\n01/13/2025,100,50.5\n01/14/2025,101,50\n01/14/2025,101,50\n01/15/2025,99.5,.\n01/16/2025,100.2,51\n01/17/2025,100.4,50.7\n01/20/2025,.,.\n",
                "Ticker,Date,Close\nA,2025-01-13,100\n700,2025-01-13,50.5\nA,2025-01-14,101\n700,2025-01-14,50\nA,2025-01-15,99.5\nA,2025-01-16,100.2\n700,2025-01-16,51\nA,2025-01-17,100.4\n700,2025-01-17,50.7\n"
            })
    void aDownloadGivesWhatACleanFileGives(String download) throws IOException {
        String clean = estimate(CLEAN).out();
        assertThat(market().correlations().between("A", "700")).isPresent();
        assertThat(estimate(download).out()).isEqualTo(clean).contains("700");
    }

    @Test
    void dailyBarsAreOneUnderlyingNamedAfterItsFile() throws IOException {
        estimate("""
                Date,Open,High,Low,Close,Adj Close,Volume
                2025-01-13,200,204,198,200,100,5000
                2025-01-14,100,102,99,101,101,6000
                2025-01-15,100,102,99,100,100,0
                """, "--currency", "usd");
        assertThat(market().assets()).containsOnlyKeys("ACME");
        assertThat(market().asset("ACME").currency()).isEqualTo("USD");
        assertThat(volatility("ACME")).isCloseTo(Math.log(1.01) * Math.sqrt(2 * 365), within(1e-12));
    }

    @Test
    void aVolatilityThatLooksLikeASlipIsStillReadBack() throws IOException {
        estimate("date,COIN\n2025-01-13,100\n2025-01-14,112\n2025-01-15,100\n");
        assertThat(volatility("COIN")).isGreaterThan(3).isCloseTo(Math.log(1.12) * Math.sqrt(2 * 365), within(1e-12));
    }

    @ParameterizedTest
    @CsvSource({
        "'2025-01-20,100,oops', 'line 7, column 700'",
        "'2025-01-20,100,0', must be above 0",
        "'2025-01-17,100.4,52', given twice"
    })
    void aBadCellDropsItsUnderlyingAndIsAFailure(String row, String message) throws IOException {
        Run run = estimate(CLEAN + row);
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("dropped 700", message);
        assertThat(market().assets()).containsOnlyKeys("A");
    }

    @Test
    void aColumnOfRemarksIsNoUnderlying() throws IOException {
        Run run = estimate(CLEAN.replace("700\n", "700,Remarks\n").replace("51\n", "51,checked\n"));
        assertThat(run.status()).isZero();
        assertThat(run.err()).contains("Remarks has only text");
    }

    @Test
    void aBadDateWritesNothing() throws IOException {
        Run run = estimate(CLEAN + "2025-02-30,100,50");
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("line 7, column Date");
        assertThat(folder.resolve("market")).doesNotExist();
    }

    @Test
    void aMarketFromElsewhereIsNotReplaced() throws IOException {
        Path assets = Files.writeString(
                Files.createDirectory(folder.resolve("market")).resolve("assets.csv"), "underlying,spot\nB,1\n");
        assertThat(estimate(CLEAN).err()).contains("assets.csv is not as an estimate left it");
        assertThat(assets).content().endsWith("B,1\n");
    }

    @Test
    void aShortHistoryWithNoWindowIsRefused() throws IOException {
        Run run = estimate(Files.writeString(folder.resolve("short.csv"), CLEAN));
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("20 are needed");
    }

    @Test
    void everyBadRowIsCounted() throws IOException {
        String rows = IntStream.rangeClosed(1, 28)
                .mapToObj(day -> "2025-13-" + day + ",1,1\n")
                .collect(joining());
        assertThat(estimate(CLEAN + rows).err()).contains("line 7", "28 faults");
    }

    @Test
    void barsUnderUnknownHeadingsAreNotFourUnderlyings() throws IOException {
        Random random = new Random(1);
        StringBuilder bars = new StringBuilder("date,o,h,l,c\n");
        StringBuilder four = new StringBuilder("date,OPEN,H,LOW,C\n");
        double[] prices = {100, 100, 100, 100};
        for (int day = 0; day < 60; day++) {
            double open = prices[0];
            for (int i = 0; i < 4; i++) prices[i] += random.nextGaussian();
            double high = Math.max(open, prices[0]) + random.nextDouble();
            double low = Math.min(open, prices[0]) - random.nextDouble();
            LocalDate date = LocalDate.of(2025, 1, 1).plusDays(day);
            bars.append(date + "," + open + "," + high + "," + low + "," + prices[0] + "\n");
            four.append(date + "," + prices[0] + "," + prices[1] + "," + prices[2] + "," + prices[3] + "\n");
        }
        assertThat(estimate(bars.toString()).err()).contains("are the open, high, low and close of one underlying");
        assertThat(estimate(four.toString()).status()).isZero();
        assertThat(market().assets()).containsOnlyKeys("OPEN", "H", "LOW", "C");
    }

    @Test
    void misprintsThatHideEachOtherAreNamedAndLeftOut() {
        Run run = estimate(Run.ROOT.resolve("data/cases/bad-data/misprints-hide-each-other/history.csv"), "--quiet");
        assertThat(run.err().lines()).hasSize(3);
        assertThat(run.err()).contains("2024-03-26", "2024-06-18", "2024-09-24");
        assertThat(volatility("history")).isCloseTo(0.198, within(0.002));
    }

    /** The first figure is that of the repaired history. The other share never moves. */
    @ParameterizedTest
    @CsvSource({"yahoo-AV-L-weekly-split, 0.262, 2022-05-16", "yahoo-AET-L-100x, 0, pounds for pence"})
    void yahoosFaultsAreRepaired(String name, double volatility, String message) {
        Path file = ECB.resolveSibling("downloads/" + name + ".csv");
        assumeThat(file).exists();
        assertThat(estimate(file).err()).contains(message);
        assertThat(volatility(name)).isCloseTo(volatility, within(0.002));
    }

    /** The closes are 100, 110 and 99 on days in a row, so the volatility is ln(1.1 / 0.9) sqrt(365 / 2). */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "Date,Close/Last,Volume\n01/15/2025,$99.00,5\n01/14/2025,$110.00,5\n01/13/2025,$100.00,5",
                "Date;ACME\n13.01.2025;100,00 \u20AC\n14.01.2025;110,00 \u20AC\n15.01.2025;99,00 \u20AC",
                "Date,Close,Adj Close\n2025-01-13,200,100\n2025-01-14,220,110\n2025-01-15,99,99",
                "Price,Close,Volume\nTicker,ACME,ACME\nDate,,\n2025-01-13,100,1\n2025-01-14,110,2\n2025-01-15,99,3",
                "<TICKER>,<PER>,<DATE>,<TIME>,<OPEN>,<CLOSE>,<VOL>\nACME,D,20250113,000000,1,100,5\nACME,D,20250114,000000,1,110,5\nACME,D,20250115,000000,1,99,5",
                "Date,ACME.Open,ACME.High,ACME.Close,ACME.Adjusted\n2025-01-13,1,2,3,100\n2025-01-14,1,2,3,110\n2025-01-15,1,2,3,99",
                "date,1. open,2. high,3. low,4. close\n2025-01-13,1,2,3,100\n2025-01-14,1,2,3,110\n2025-01-15,1,2,3,99",
                "Date,Open Price,High Price,Close Price,Prev Close\n2025-01-13,1,2,100,3\n2025-01-14,1,2,110,3\n2025-01-15,1,2,99,3",
                "Dates,PX_OPEN,PX_LAST\n2025-01-13,1,100\n2025-01-14,1,110\n2025-01-15,1,99",
                "Date,Open (USD),Close (USD)\n2025-01-13,1,100\n2025-01-14,1,110\n2025-01-15,1,99",
                "Date,Open,Close*,Adj Close**\n2025-01-13,1,2,100\n2025-01-14,1,2,110\n2025-01-15,1,2,99",
                "Date,Price,Open,Vol.,Change %\n2025-01-13,100,1,5K,1%\n2025-01-14,110,1,5K,10%\n2025-01-15,99,1,5K,-10%",
                "Datum;Hoch;Tief;Schlusskurs\n13.01.2025;1;1;100\n14.01.2025;1;1;110\n15.01.2025;1;1;99",
                "Date,Close\n1/13/2025 16:00:00,100\n1/14/2025 16:00:00,110\n1/15/2025 13:00:00,99",
                "Ticker,ACME,\nPrice,Open,Close\n2025-01-13,1,100\n2025-01-14,2,110\n2025-01-15,3,99"
            })
    void aQuoteSitesDownloadIsReadAsItComes(String history) throws IOException {
        Run run = estimate(history, "--format", "csv");
        assertThat(run.status()).as(run.err()).isZero();
        assertThat(market().assets()).containsOnlyKeys("ACME");
        assertThat(Double.parseDouble(run.rows().get(0).get("volatility"))).isEqualTo(volatility("ACME"));
        assertThat(volatility("ACME")).isCloseTo(Math.log(1.1 / 0.9) * Math.sqrt(182.5), within(1e-12));
    }
}
