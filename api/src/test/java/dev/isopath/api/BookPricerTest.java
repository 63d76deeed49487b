package dev.isopath.api;

import static dev.isopath.api.Inputs.DATED;
import static dev.isopath.api.Inputs.ROOT;
import static dev.isopath.api.Inputs.call;
import static dev.isopath.api.Inputs.price;
import static dev.isopath.api.Inputs.text;
import static dev.isopath.api.Inputs.valuation;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.isopath.pricing.Estimate;
import dev.isopath.pricing.Failure;
import dev.isopath.pricing.Greeks;
import dev.isopath.pricing.Monitor;
import dev.isopath.pricing.Outcome;
import dev.isopath.pricing.Pricer;
import dev.isopath.pricing.Settings;
import dev.isopath.pricing.Status;
import dev.isopath.pricing.Total;
import dev.isopath.pricing.Valuation;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BookPricerTest {
    private static final String HEADER =
            "id,product,option_type,strike,expiry,spot,rate,volatility,quantity,currency\n";

    private static PricedRow priceCall(String changes) {
        return price(call(changes), MarketData.none(DATED), DATED, Settings.DEFAULT)
                .get(0);
    }

    @Test
    void aTouchOnOneMemberHasGreeksForEveryMember() {
        String touch =
                "product=touch option_type= strike= barrier_type=up_out barrier=120 monitoring=continuous payout=1 ";
        Greeks alone = greeks(touch);
        Greeks member = greeks(touch + "basket=sum spot=50;100 correlation=0.3 barrier_asset=2");
        assertThat(alone.delta().get(0).value()).isNegative();
        assertThat(member.delta())
                .containsExactly(new Estimate(0, 0), alone.delta().get(0));
        assertThat(member.vega())
                .containsExactly(new Estimate(0, 0), alone.vega().get(0));
    }

    private static Greeks greeks(String changes) {
        return valuation(price(call(changes), MarketData.none(DATED), DATED, Settings.DEFAULT.withGreeks(true))
                        .get(0))
                .greeks()
                .orElseThrow();
    }

    @Test
    void aKnockThatEveryFixingDeniesIsRefused() {
        MarketData market =
                Inputs.market("fixings", "date,A\n2024-12-27,99\n2024-12-30,98\n2024-12-31,97\n2025-01-01,97");
        String knocked = "underlying=A product=barrier barrier_type=down_out barrier=90 knocked=yes ";
        Function<String, Outcome> outcome = changes -> price(call(knocked + changes), market, DATED, Settings.DEFAULT)
                .get(0)
                .outcome();
        assertThat(outcome.apply("monitoring=daily barrier_start=2024-12-27").message())
                .contains("column knocked", "none of the 4 fixings");
        // The hit may be on a day with no fixing, between closes, or today.
        assertThat(outcome.apply("monitoring=daily barrier_start=2024-12-20")).isInstanceOf(Valuation.class);
        assertThat(outcome.apply("monitoring=continuous barrier_start=2024-12-27"))
                .isInstanceOf(Valuation.class);
        assertThat(outcome.apply("monitoring=daily barrier_start=2024-12-27 spot=89"))
                .isInstanceOf(Valuation.class);
    }

    @Test
    void aBookOfSeveralBatchesKeepsItsOrderItsBadRowsAndItsTotals() {
        // Options that expire today are worth exactly spot less strike.
        StringBuilder text = new StringBuilder(HEADER);
        for (int i = 0; i < 2_500; i++) {
            text.append(i).append(i == 1_500 ? ",european,call,x" : ",european,call,90");
            text.append(",0,100,0.05,0.2,").append(i % 2 == 0 ? "2,usd\n" : "-1,EUR\n");
        }
        List<PricedRow> results = new ArrayList<>();
        List<Double> progress = new ArrayList<>();
        Monitor monitor = new Monitor() {
            @Override
            public void progress(double done) {
                progress.add(done);
            }
        };
        List<Total> totals;
        try (Book book = Book.open(text("book.csv", text.toString()), MarketData.none(DATED), DATED);
                Pricer pricer = Pricer.withThreads(1)) {
            totals = BookPricer.price(book, pricer, Settings.DEFAULT, monitor, results::add);
        }
        assertThat(results.stream()
                        .map(priced -> Integer.valueOf(priced.row().id()))
                        .toList())
                .hasSize(2_500)
                .isSorted();
        assertThat(results.get(1_500).outcome().message()).startsWith("book.csv, line 1502, column strike");
        assertThat(totals).extracting(Total::currency).containsExactly("EUR", "USD");
        assertThat(totals).extracting(Total::failed).containsExactly(0L, 1L);
        assertThat(totals.get(0).value()).isCloseTo(-1_250 * 10, within(1e-8));
        assertThat(totals.get(1).value()).isCloseTo(1_249 * 20, within(1e-8));
        assertThat(progress).isSorted().contains(0.4, 0.8).endsWith(1.0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"20%", "0.20"})
    void aVolatilityInPercentGivesBlackAndScholes(String volatility) {
        Valuation call = valuation(priceCall("volatility=" + volatility));
        assertThat(call.price()).isCloseTo(10.450584, within(1e-6 + 4 * call.standardError()));
    }

    @Test
    void anAsianThatIsFullyFixedNeedsOnlyItsAverage() {
        assertThat(valuation(
                                priceCall(
                                        "product=asian fixings=daily expiry=2024-12-31 payment_date=2025-01-02 past_fixing_count=30 past_fixing_average=104"))
                        .price())
                .isCloseTo(4, within(1e-12));
    }

    @Test
    void aValueThatOverflowsIsAFailure() {
        assertThat(priceCall("quantity=1e308").outcome().message()).contains("line 2, column quantity", "too large");
    }

    @Test
    void aFailureOfThePricerNamesTheFileLineAndColumn() {
        Outcome outcome =
                priceCall("basket=sum spot=100;100;100 Corr=0.9;0.9;-0.9").outcome();
        assertThat(outcome).isInstanceOf(Failure.class);
        assertThat(outcome.message()).startsWith("book.csv, line 2, column Corr: ");
    }

    @Test
    void aRowsRemarkReachesItsResult() {
        ReadOptions undated = ReadOptions.DEFAULT;
        PricedRow priced = price(
                        call("product=asian fixings=monthly"), MarketData.none(undated), undated, Settings.DEFAULT)
                .get(0);
        assertThat(valuation(priced).message()).contains("12 even dates");
    }

    @Test
    void everyTradeOfTheDeskHasAResult() {
        ReadOptions options = ReadOptions.on(LocalDate.of(2025, 6, 30));
        Path workbook = ROOT.resolve("data/desk/desk.xlsx");
        assertThat(price(TableSource.of(workbook), MarketData.read(workbook, options), options, Settings.DEFAULT))
                .filteredOn(priced -> valuation(priced).status() != Status.OK)
                .extracting(
                        priced -> priced.row().id() + " " + valuation(priced).status())
                .containsExactly("EQ-102 EXPIRED");
    }
}
