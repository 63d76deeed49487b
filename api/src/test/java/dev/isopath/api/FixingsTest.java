package dev.isopath.api;

import static dev.isopath.api.Inputs.ROOT;
import static dev.isopath.api.Inputs.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FixingsTest {
    private static final ReadOptions TODAY = ReadOptions.on(LocalDate.of(2024, 12, 31));

    private static Map<LocalDate, Double> closes(String assets, TableSource fixings) {
        Map<String, TableSource> tables = Map.of(
                "assets", text("assets.csv", "underlying,spot,volatility,currency\n" + assets), "fixings", fixings);
        return MarketData.of(tables, TODAY).market().asset("A").fixings().closes();
    }

    private static Map<LocalDate, Double> closes(String fixings) {
        return closes("A,100,0.2,USD", text("fixings.csv", fixings.replace('|', '\n')));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Datetime,Open,High,Low,Close,Adj Close,Volume|2024-12-30 00:00:00-05:00,1,2,3,99,90,5",
                "Date,Close/Last,Volume|12/30/2024,$99.00,5",
                "<TICKER>,<PER>,<DATE>,<TIME>,<OPEN>,<CLOSE>|a,D,20241230,000000,1,99|B,D,20241230,000000,1,5",
                "Price,Adj Close,Adj Close,Close,Close|Ticker,A,B,A,B|Date,,,,|2024-12-30,90,4,99,5",
                "Date,A.Open,A.Close,A.Adjusted,B|2024-12-30,1,99,90,5",
                ",A,B|2024-12-30,99,5|Source: the exchange,,",
                "underlying,date,rate,source,ccy|A,2024-12-30,99,exchange,usd"
            })
    void aDownloadGivesThePublishedClose(String download) {
        assertThat(closes(download)).isEqualTo(Map.of(LocalDate.of(2024, 12, 30), 99.0));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "Date,Adj Close|2024-12-30,90; only adjusted closes",
                "Date,Open,High,Low|2024-12-30,99,99,99; no close",
                "underlying,date,value,factor|A,2024-12-30,99,2; withIgnored name factor",
                "date,A|2024-12-30T23:00:00Z,99; time of day",
                "date,A|2024-12-30,0.99; line 2: the fixing of 2024-12-30 is 0.99 but the spot is 100",
                "underlying,date,value,currency|A,2024-12-30,92,EUR; but its spot is in USD",
                "date,A|2023-06-30,12000; different units",
                "date,A|2024-12-30,10.1; a slip of the decimal point",
                "date,A|2024-12-02,99|2024-12-03,43|2024-12-04,97; line 3: the fixing of 2024-12-03 is 43",
                "date,A|2024-12-02,99|2024-12-03,0.98|2024-12-04,97; different units"
            })
    void whatCouldBeMisreadIsRefused(String fixings, String message) {
        assertThatThrownBy(() -> closes(fixings)).hasMessageContainingAll("fixings.csv", message);
    }

    @Test
    void barsThatCouldBeOfEitherAssetAreRefused() {
        assertThatThrownBy(() ->
                        closes("A,100,0.2,USD\nB,50,0.2,USD", text("fixings.csv", "Date,Open,Close\n2024-12-30,1,99")))
                .hasMessageContaining("does not say whose closes");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "date,A|2024-12-30,2000",
                "date,A|2010-01-04,1",
                "date,close,Stock Splits|2024-12-30,1000,0",
                "underlying,date,value,Stock Splits|A,2024-12-02,99,0|A,2024-12-03,43,0|A,2024-12-04,97,0",
                "date,A|2021-12-31,0.5|2022-12-30,3|2023-12-29,20",
                "date,A|2024-12-30,99|2025-01-02,0.99"
            })
    void aCrashOrALongRallyIsNoChangeOfUnit(String fixings) {
        assertThat(closes(fixings)).hasSize(fixings.split("\\|", -1).length - 1);
    }

    @Test
    void anExchangeRatesFixingsTheOtherWayUpAreRefused() {
        assertThatThrownBy(() -> closes("A,1.17,0.08,USD", text("fixings.csv", "date,A\n2024-12-30,0.854")))
                .hasMessageContaining("look inverted");
        assertThat(closes("A,1.02,0.08,USD", text("fixings.csv", "date,A\n2024-12-30,0.98")))
                .hasSize(1);
    }

    @Test
    void poundsUnderASpotInPenceAreRefused() {
        MarketData market = MarketData.read(ROOT.resolve("data/cases/bad-data/fixings-in-pounds/market"), TODAY);
        assertThatThrownBy(market::market).hasMessageContainingAll("fixings.csv, line 4", "pounds and pence");
    }

    @Test
    void everyBadRowIsCounted() {
        String rows = IntStream.rangeClosed(10, 29)
                .mapToObj(day -> "|2024-11-" + day + ",oops|2024-12-" + day + ",99|2024-12-" + day + ",98")
                .collect(Collectors.joining());
        assertThatThrownBy(() -> closes("date,A" + rows)).hasMessageContaining("40 faults");
    }

    @Test
    void yahoosBarsAreFixings() {
        Path file = ROOT.resolve("../shared/market/downloads/yahoo-CALM.csv");
        assumeTrue(Files.exists(file), "the download is not here");
        assertThat(closes("A,70,0.3,USD", TableSource.of(file)))
                .hasSize(662)
                .containsEntry(LocalDate.of(2022, 1, 3), 37.70000076293945);
    }
}
