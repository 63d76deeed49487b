package dev.isopath.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.assertj.core.api.Assumptions.assumeThat;

import dev.isopath.pricing.calibration.Calibration;
import dev.isopath.pricing.calibration.Calibration.FittedQuote;
import dev.isopath.pricing.market.Asset;
import dev.isopath.pricing.market.Market;
import dev.isopath.pricing.market.RateCurve;
import dev.isopath.pricing.market.Volatility;
import dev.isopath.pricing.terms.Time;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadQuotesTest {
    private static final Path CHAIN = Run.ROOT.resolve("../shared/market/downloads/yfinance-SPY-chain.csv");

    @ParameterizedTest
    @CsvSource({
        "one-wild-wing-quote, 60, 0.5 years at 60 (280%)",
        "two-stale-quotes, 115 125, '0.5 years at 115 (60%), 0.5 years at 125 (70%)'"
    })
    void badQuotesAreNamedAndThePriceComesFromTheRest(String name, String strikes, String named) {
        Path folder = Run.ROOT.resolve("data/cases/bad-data/" + name);
        Path market = folder.resolve("market");
        Map<String, String> row = Run.of("price", folder.resolve("book.csv"), "--market", market, "--format", "csv")
                .rows()
                .get(0);
        assertThat(Double.parseDouble(row.get("price")))
                .isCloseTo(7.760257, within(4 * Double.parseDouble(row.get("standard_error"))));
        assertThat(row.get("message")).isEqualTo("set aside quotes of X that are out of line with the rest: " + named);
        assertThat(Run.of("stress", folder.resolve("book.csv"), "--market", market, "--ladder=10%", "--format", "csv")
                        .rows()
                        .get(0)
                        .get("message"))
                .contains(named);
        for (String model : List.of("heston", "local-vol")) {
            Run fit = Run.of("calibrate", "--market", market, "--model", model, "--format", "csv");
            assertThat(fit.rows())
                    .filteredOn(quote -> !"".equals(quote.get("note")))
                    .allMatch(quote -> "set aside".equals(quote.get("note")))
                    .map(quote -> Long.toString(Math.round(Double.parseDouble(quote.get("strike")))))
                    .containsExactly(strikes.split(" ", -1));
        }
    }

    /** Its puts and calls were implied against the spot, so the smile has a step where they meet. */
    @Test
    void aRealChainKeepsItsQuotesAndShrugsOffBadOnes() throws IOException {
        assumeThat(CHAIN).exists();
        List<Volatility.Quote> clean = new ArrayList<>();
        List<Volatility.Quote> spoilt = new ArrayList<>();
        Map<Double, Double> bad = Map.of(550.0, 0.0, 570.0, 1e-5, 571.0, 1e-5, 572.0, 1e-5, 600.0, 0.5, 645.0, 2.5);
        for (String line : Files.readAllLines(CHAIN).stream().skip(1).toList()) {
            String[] cells = line.split(",", -1);
            double strike = Double.parseDouble(cells[2]);
            if (cells[15].equals("call") != (strike > 587.73)) continue;
            Time expiry = Time.of(LocalDate.parse(cells[14]));
            double quoted = Double.parseDouble(cells[10]);
            clean.add(new Volatility.Quote(expiry, OptionalDouble.of(strike), quoted));
            spoilt.add(new Volatility.Quote(expiry, OptionalDouble.of(strike), bad.getOrDefault(strike, quoted)));
        }
        List<FittedQuote> expected = fit(clean);
        List<FittedQuote> found = fit(spoilt);
        for (int i = 0; i < found.size(); i++) {
            FittedQuote quote = found.get(i);
            // Two days from expiry, the options beyond these strikes are worth a tick or two.
            if (quote.years() < 0.01 && (quote.strike() < 565 || quote.strike() > 608)) continue;
            assertThat(expected.get(i).setAside()).isFalse();
            assertThat(quote.setAside()).as("%s", quote).isEqualTo(bad.containsKey(quote.strike()));
            if (Math.abs(quote.strike() - 587.73) < 20) {
                assertThat(quote.fitted()).isCloseTo(expected.get(i).fitted(), withinPercentage(0.5));
            }
        }
    }

    private static List<FittedQuote> fit(List<Volatility.Quote> quotes) {
        Market market = Market.on(LocalDate.of(2025, 5, 28))
                .withRates("USD", RateCurve.flat(0.04))
                .withAsset(Asset.of("SPY", "USD", 587.73).withVolatility(Volatility.of(quotes)));
        return Calibration.localVolatility(market, "SPY").quotes();
    }
}
