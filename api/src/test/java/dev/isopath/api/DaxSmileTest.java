package dev.isopath.api;

import static dev.isopath.api.Inputs.ROOT;
import static dev.isopath.api.Inputs.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.isopath.pricing.Method;
import dev.isopath.pricing.Pricer;
import dev.isopath.pricing.Settings;
import dev.isopath.pricing.Valuation;
import dev.isopath.pricing.calibration.Calibration;
import dev.isopath.pricing.market.Asset;
import dev.isopath.pricing.market.Market;
import dev.isopath.pricing.payoff.Product;
import dev.isopath.pricing.payoff.Underlying;
import dev.isopath.pricing.product.EuropeanOption;
import dev.isopath.pricing.product.OptionType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The DAX's implied volatilities on 5 July 2002, which hold arbitrage. They are not part of the project. */
class DaxSmileTest {
    private static final Path QUOTES = ROOT.resolve("../shared/market/dax_implied_vol_2002-07-05.csv");
    private static final double SPOT = 4468.17;

    private static Market market() throws IOException {
        assumeTrue(Files.exists(QUOTES), "the DAX's quotes are not here");
        List<String[]> rows = Files.readAllLines(QUOTES).stream()
                .skip(1)
                .map(line -> line.split(",", -1))
                .toList();
        Map<String, TableSource> tables = Map.of(
                "assets", text("assets.csv", "underlying,currency,spot\nDAX,EUR," + SPOT),
                "rates", table("currency,tenor,rate", rows, row -> "EUR," + row[2] + "," + row[4]),
                "volatilities",
                        table(
                                "underlying,expiry,strike,volatility",
                                rows,
                                row -> "DAX," + row[2] + "," + row[5] + "," + row[6]));
        return MarketData.of(tables, ReadOptions.on(LocalDate.of(2002, 7, 5))).market();
    }

    private static TableSource table(String header, List<String[]> rows, Function<String[], String> line) {
        return text(
                "table.csv", rows.stream().map(line).distinct().collect(Collectors.joining("\n", header + "\n", "")));
    }

    @Test
    void hestonMissesThemByAtMost185SquaredPoints() throws IOException {
        Calibration fit = Calibration.heston(market(), "DAX");
        assertThat(fit.quotes()).hasSize(104);
        assertThat(fit.counted()).hasSize(104);
        assertThat(fit.sumOfSquaredErrors()).isLessThanOrEqualTo(185);
    }

    @ParameterizedTest
    @EnumSource(names = {"AUTO", "SIMULATE"})
    void europeansReturnThemWithinThreeTenthsOfAPoint(Method method) throws IOException {
        Market market = market();
        List<Calibration.FittedQuote> quotes = Calibration.localVolatility(market, "DAX").quotes().stream()
                .filter(quote -> quote.years() >= 40 / 365.0)
                .toList();
        assertThat(quotes).hasSize(91).noneMatch(Calibration.FittedQuote::setAside);
        double squares = 0;
        double standardised = 0;
        try (Pricer pricer = Pricer.create()) {
            for (Calibration.FittedQuote quote : quotes) {
                OptionType type = quote.strike() > SPOT ? OptionType.CALL : OptionType.PUT;
                Product option = EuropeanOption.of(Underlying.of("DAX"), type, quote.strike(), quote.expiry());
                Valuation found = pricer.price(option, market, Settings.DEFAULT.withMethod(method));
                assertThat(found.paths() > 0).isEqualTo(method == Method.SIMULATE);
                assertThat(found.message()).contains("free of arbitrage moved");
                double implied = 0.5;
                for (double step = 0.25; step > 1e-7; step /= 2) {
                    implied += black(pricer, option, market, implied) > found.price() ? -step : step;
                }
                squares += Math.pow(100 * (implied - quote.quoted()), 2);
                standardised += Math.pow(
                        (found.price() - black(pricer, option, market, quote.fitted())) / found.standardError(), 2);
            }
        }
        assertThat(Math.sqrt(squares / quotes.size())).isLessThan(0.3);
        // The forward equation's prices have no time-step bias to speak of.
        assertThat(Math.sqrt(standardised / quotes.size())).isLessThan(1.3);
    }

    private static double black(Pricer pricer, Product option, Market market, double volatility) {
        Market flat = market.withAsset(Asset.of("DAX", "EUR", SPOT, volatility));
        return pricer.price(option, flat, Settings.DEFAULT).price();
    }
}
