package dev.isopath.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PriceCurrencyTest {
    private static final String HEADER = "id,product,option_type,strike,expiry,spot,rate,volatility,fixings,currency\n";

    @TempDir
    Path market;

    @BeforeEach
    void writeSpots() throws IOException {
        Files.writeString(
                market.resolve("assets.csv"),
                "underlying,currency,spot\nEURUSD,USD,1.25\nUSDJPY,JPY,160\nUSDCHF,CHF,\n");
    }

    private static String asian(String currency) {
        return currency + ",asian,call,100,1,100,0.05,0.2,12," + currency + "\n";
    }

    private Run price(String rows, Object... more) {
        return Run.withInput(
                HEADER + rows,
                Stream.concat(Stream.of("price", "-", "--market", market, "--currency", "eur"), Stream.of(more))
                        .toArray());
    }

    @Test
    void pricesErrorsAndGreeksFollowInvertedAndChainedRates() {
        List<Map<String, String>> rows = price(
                        asian("EUR") + asian("USD") + asian("JPY"), "--greeks", "--format", "csv")
                .rows();
        assertThat(rows).extracting(row -> row.get("currency")).containsExactly("EUR", "EUR", "EUR");
        assertThat(rows.get(1).get("message")).isEqualTo("converted from USD at 0.8");
        for (String column : List.of("price", "standard_error", "value", "delta", "gamma_error", "theta")) {
            double inEuros = Double.parseDouble(rows.get(0).get(column));
            assertThat(Double.parseDouble(rows.get(1).get(column))).isCloseTo(inEuros / 1.25, withinPercentage(1e-12));
            assertThat(Double.parseDouble(rows.get(2).get(column))).isCloseTo(inEuros / 200, withinPercentage(1e-12));
        }
    }

    @Test
    void aTradeThatNoRateReachesFailsAndLeavesTheOneTotalIncomplete() {
        Run run = price("call,european,call,100,1,100,0.05,0.2,,USD\n" + asian("GBP") + asian("CHF"));
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out()).contains("no exchange rate from GBP to EUR").containsPattern("USDCHF.* has no spot");
        // 10.450584 dollars at 1.25.
        assertThat(run.out()
                        .lines()
                        .dropWhile(line -> !line.startsWith("total"))
                        .skip(1))
                .singleElement()
                .asString()
                .matches("EUR +8\\.36046.*incomplete: 2 failed");
    }

    @Test
    void anExpiredTradeNeedsNoRate() {
        Run run = price(
                "old,european,call,100,2024-01-02,100,0.05,0.2,,GBP\n", "--date", "2025-01-02", "--format", "csv");
        assertThat(run.rows().get(0)).containsEntry("status", "expired").containsEntry("currency", "EUR");
    }

    /** The call is worth 10.450584 pence, and the pound 1.25 dollars. */
    @ParameterizedTest
    @CsvSource({"GBP,0.10450584", "USD,0.1306323", "GBX,10.450584"})
    void aShareInPenceUsesThePoundsCurveAndRate(String currency, double value) throws IOException {
        Files.writeString(market.resolve("rates.csv"), "currency,rate\nGBP,0.05\nUSD,0.01\n");
        Files.writeString(market.resolve("correlations.csv"), "first,second,correlation\nBP,GBPUSD,-0.5\n");
        Files.writeString(
                market.resolve("assets.csv"),
                "underlying,currency,spot,volatility,dividend_yield\nBP,GBp,100,0.2,\nGBPUSD,USD,1.25,0.1,0.05\n");
        Function<String, List<Map<String, String>>> rows = command -> Run.withInput(
                        "product,option_type,strike,expiry,underlying\neuropean,call,100,1,BP\n",
                        Stream.concat(
                                        Stream.of(command.split(" ")),
                                        Stream.of("-", "--market", market, "--currency", currency, "--format", "csv"))
                                .toArray())
                .rows();
        for (String command : List.of("price", "risk", "stress --ladder=0")) {
            assertThat(Double.parseDouble(rows.apply(command).get(0).get("value")))
                    .isCloseTo(value, withinPercentage(1e-4));
        }
        Map<String, String> atExpiry =
                rows.apply("exposure --steps=1 --scenarios=100000").get(1);
        assertThat(Double.parseDouble(atExpiry.get("discounted_ee")))
                .isCloseTo(value, within(4 * Double.parseDouble(atExpiry.get("discounted_ee_error"))));
    }
}
