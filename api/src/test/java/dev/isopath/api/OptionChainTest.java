package dev.isopath.api;

import static dev.isopath.api.Inputs.market;
import static dev.isopath.api.Inputs.message;
import static dev.isopath.api.Inputs.row;
import static dev.isopath.api.Inputs.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.isopath.pricing.Settings;
import dev.isopath.pricing.market.ModelChoice;
import dev.isopath.pricing.market.Volatility;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OptionChainTest {
    /** The forward in a year is 105.13. */
    private static MarketData with(String volatilities) {
        return market(
                "assets", "underlying,currency,spot\nA,USD,100",
                "rates", "currency,rate\nUSD,0.05",
                "volatilities", volatilities);
    }

    private static Map<Double, Double> byStrike(MarketData market) {
        Volatility.Quoted quoted =
                (Volatility.Quoted) market.market().asset("A").volatility().orElseThrow();
        return quoted.quotes().stream()
                .collect(Collectors.toMap(quote -> quote.strike().orElseThrow(), Volatility.Quote::volatility));
    }

    @ParameterizedTest
    @ValueSource(strings = {"IV", "impliedVolatility", "Mid IV", "IVOL", "impl_volatility"})
    void aVolatilityHasManyHeadings(String heading) {
        assertThat(byStrike(with("underlying,expiry,strike," + heading + "\nA,1,100,0.2")))
                .isEqualTo(Map.of(100.0, 0.2));
    }

    @Test
    void eachStrikeTakesTheSideThatIsOutOfTheMoney() {
        MarketData market = with("""
                underlying,expiry,strike,type,iv
                A,1,90,call,0.223
                A,1,90,put,0.22
                A,1,104,call,0.203
                A,1,104,put,0.2
                A,1,120,call,0.18
                A,1,120,put,0.5
                """);
        assertThat(byStrike(market)).isEqualTo(Map.of(90.0, 0.22, 104.0, 0.2, 120.0, 0.18));
        assertThat(market.notes()).isEmpty();
    }

    @Test
    void aChainOfCallsKeepsThoseInTheMoney() {
        assertThat(byStrike(with("contractSymbol,strike,iv\nA260102C00090000,90,0.22\nA260102C00120000,120,0.18")))
                .isEqualTo(Map.of(90.0, 0.22, 120.0, 0.18));
    }

    @Test
    void quotesThatNoOneCouldTradeOnAreSetAsideAndNamed() {
        MarketData market = with("""
                underlying,expiry,strike,option_type,bid,ask,volume,last_trade_date,iv
                A,2025-01-02,100,put,1,1.1,5,2025-01-02 15:00,0.2
                A,1Y,50,put,0.1,0.2,5,2025-01-02 15:00,4.5
                A,1Y,60,put,0,0.1,5,2025-01-02 15:00,0.5
                A,1Y,70,put,0.5,0.4,5,2025-01-02 15:00,0.3
                A,1Y,80,put,1,1.1,5,2024-11-15 15:00,0.4
                A,1Y,90,put,2,2.1,5,2025-01-02 15:00,0.00001
                A,1Y,100,put,5.5,5.6,5,2024-12-31 15:00,0.2
                """);
        assertThat(byStrike(market)).isEqualTo(Map.of(100.0, 0.2));
        assertThat(row("underlying=A", market).remark())
                .isEqualTo(market.notes().get(0))
                .contains(
                        "1 expiring today",
                        "1 with no bid or no ask (2026-01-02 60 put)",
                        "1 with the bid above the ask (2026-01-02 70 put)",
                        "1 stale (2026-01-02 80 put)",
                        "(2026-01-02 50 put, 2026-01-02 90 put)");
    }

    @Test
    void volatilitiesThatLeaveOutTheRateGiveWayToThePrices() {
        // Black and Scholes's prices at 20%, with the volatilities that they would have at a rate of 0.
        MarketData market = with("""
                underlying,expiry,strike,option_type,bid,ask,iv
                A,1,100,call,10.400584,10.500584,0.2627
                A,1,100,put,5.523526,5.623526,0.1398
                """);
        assertThat(byStrike(market).get(100.0)).isCloseTo(0.2, within(1e-7));
        assertThat(market.notes()).singleElement().asString().contains("implied from mid prices");
    }

    @Test
    void aChainInBarePercentOrWithNoGoodQuoteIsRefused() {
        String header = "underlying,expiry,strike,option_type,bid,iv\n";
        assertThat(message(row("underlying=A", with(header + "A,1,100,put,5,20"))))
                .contains("volatilities.csv", "write them as 20% or 0.2");
        assertThat(message(row("underlying=A", with(header + "A,1,100,put,0,0.2"))))
                .contains("no quote that can be used", "no bid");
    }

    @Test
    void aRealChainGivesBackItsMidPrices() {
        Path chain = Inputs.ROOT.resolve("../shared/market/downloads/yfinance-SPY-chain.csv");
        assumeTrue(Files.exists(chain));
        ReadOptions options = ReadOptions.on(LocalDate.of(2025, 5, 28)).withModel(ModelChoice.GBM);
        MarketData market = MarketData.of(
                Map.of(
                        "assets", text("assets.csv", "underlying,currency,spot,dividend_yield\nSPY,USD,587.73,1.2%"),
                        "rates", text("rates.csv", "currency,rate\nUSD,4.3%"),
                        "volatilities", TableSource.of(chain)),
                options);
        assertThat(String.join(" ", market.notes())).contains("no bid", "2025-05-30 620 call", "stale");
        String book = "product,underlying,option_type,strike,expiry\n"
                + "european,SPY,put,580,2025-08-29\neuropean,SPY,call,600,2025-08-29";
        List<PricedRow> priced = Inputs.price(text("book.csv", book), market, options, Settings.DEFAULT);
        assertThat(Inputs.valuation(priced.get(0)).price()).isBetween(15.84, 15.93);
        assertThat(Inputs.valuation(priced.get(1)).price()).isBetween(15.90, 15.98);
    }
}
