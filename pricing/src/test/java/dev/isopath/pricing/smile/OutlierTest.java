package dev.isopath.pricing.smile;

import static dev.isopath.pricing.smile.Markets.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.isopath.pricing.Settings;
import dev.isopath.pricing.Valuation;
import dev.isopath.pricing.calibration.Calibration;
import dev.isopath.pricing.calibration.Calibration.FittedQuote;
import dev.isopath.pricing.market.Market;
import dev.isopath.pricing.market.ModelChoice;
import dev.isopath.pricing.market.Volatility;
import dev.isopath.pricing.payoff.Product;
import dev.isopath.pricing.payoff.Underlying;
import dev.isopath.pricing.product.EuropeanOption;
import dev.isopath.pricing.product.OptionType;
import dev.isopath.pricing.terms.Time;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Bad quotes are set aside and named, and prices come from the rest. */
class OutlierTest {
    private static final int CASES = Integer.getInteger("outlier.cases", 150);

    @Test
    void oneToThreeCorruptQuotesLeaveThePriceAtTheMoneyWithinHalfAPercent() {
        Random random = new Random(1);
        for (int trial = 0; trial < CASES; trial++) {
            double years = 0.05 * Math.exp(random.nextDouble(3.7));
            double atTheMoney = random.nextDouble(0.1, 0.5);
            double rho = random.nextDouble(-0.8, 0.2);
            double phi = random.nextDouble(0.15, 0.6);
            int side = random.nextInt(6, 13);
            double step = random.nextDouble(1.5, 2.5) / side;
            double[] strikes = new double[2 * side + 1];
            double[] quotes = new double[strikes.length];
            for (int i = 0; i < strikes.length; i++) {
                // Gatheral and Jacquier's SSVI, in standard deviations from the forward, rounded as a vendor would.
                double z = (i - side) * step;
                double shape = (1 + rho * phi * z + Math.hypot(phi * z + rho, Math.sqrt(1 - rho * rho))) / 2;
                strikes[i] = 100 * Math.exp(z * atTheMoney * Math.sqrt(years));
                quotes[i] = Math.rint(1e4 * atTheMoney * Math.sqrt(shape)) / 1e4;
            }
            assertThat(fit(years, strikes, quotes)).noneMatch(quote -> quote.setAside() || quote.moved());

            double[] corrupt = quotes.clone();
            boolean adjacent = random.nextBoolean();
            int first = random.nextInt(strikes.length - 2);
            for (int n = random.nextInt(3); n >= 0; n--) {
                int i = adjacent ? first + n : random.nextInt(strikes.length);
                corrupt[i] = switch (random.nextInt(4)) {
                    case 0 -> 0;
                    case 1 -> quotes[i] * random.nextDouble(1.3, 10);
                    case 2 -> quotes[i] * random.nextDouble(0.01, 0.7);
                    default -> quotes[i] + (random.nextBoolean() ? 1 : -1) * random.nextDouble(0.02, 0.05);
                };
            }
            List<FittedQuote> fitted = fit(years, strikes, corrupt);
            String input = "case " + trial + ": " + Arrays.toString(corrupt);
            assertThat(black(100, 100, fitted.get(side).fitted() * Math.sqrt(years)))
                    .as(input)
                    .isCloseTo(black(100, 100, atTheMoney * Math.sqrt(years)), withinPercentage(0.5));
            for (int i = 0; i < strikes.length; i++) {
                if (corrupt[i] == quotes[i])
                    assertThat(fitted.get(i).setAside()).as(input).isFalse();
                // The outermost quotes can line up by chance as a wing that turns.
                if (Math.abs(i - side) <= side - 3 && Math.abs(Math.log(corrupt[i] / quotes[i])) > 0.4) {
                    assertThat(fitted.get(i).setAside()).as(input).isTrue();
                }
            }
        }
    }

    /** The quotes are in percent, at strikes half a standard deviation apart, and the bad ones are marked. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "22 200! 19",
                "250! 21 20 19.5 19.4",
                "23 21 2! 19.5 19.4",
                "23 90! 20 0! 19.4",
                "23 80! 20 75! 19.4",
                "28 26 24 45! 45! 45! 17.5 17 17",
                "0.001! 0.001! 0.001! 22 20 18.5 17.5 17 17",
                "28 26 24 22 20 18.5 60! 60! 60!",
                // A kink, a wing held flat, a frown before an announcement, and a steep currency smile are all sound.
                "32 29 26 23 20 21 22 23 24",
                "28 26 24 22 20 18 16 16 16",
                "19 18.5 19 19.8 20 19.8 19 18.5 19",
                "19.5 19 20 23 27.5"
            })
    void justTheBadQuotesAreSetAside(String smile) {
        String[] cells = smile.split(" ", -1);
        double[] strikes = IntStream.range(0, cells.length)
                .mapToDouble(i -> 100 * Math.exp(0.05 * (2 * i + 1 - cells.length)))
                .toArray();
        double[] quotes = Arrays.stream(cells)
                .mapToDouble(cell -> Double.parseDouble(cell.replace("!", "")) / 100)
                .toArray();
        assertThat(fit(1, strikes, quotes).stream().map(FittedQuote::setAside))
                .containsExactlyElementsOf(
                        Arrays.stream(cells).map(cell -> cell.endsWith("!")).toList());
    }

    @ParameterizedTest
    @CsvSource({"0.1,2", "0.1,0.1", "0.25,0", "0.25,1.6", "0.5,0.55", "0.5,10", "1,0.5"})
    void aWholeBadExpiryIsSetAside(double bad, double factor) {
        Market market = marketOf((years, strike) -> clean(strike) * (years == bad ? factor : 1));
        assertThat(Calibration.localVolatility(market, "A").quotes()).allSatisfy(quote -> {
            assertThat(quote.setAside()).isEqualTo(quote.years() == bad);
            assertThat(quote.moved()).isFalse();
        });
        Valuation call = price(call(100), market, Settings.DEFAULT.withPaths(16_384));
        assertThat(call.message()).contains("set aside", "all of " + Time.years(bad));
        assertThat(call.price()).isCloseTo(black(100, 100, 0.2), withinPercentage(0.5));
    }

    @Test
    void aJumpAtTheLastExpiryRefusesOnlyTheTradesThatReachIt() {
        Market market = marketOf((years, strike) -> clean(strike) * (years == 1 ? 2.2 : 1));
        assertThatThrownBy(() -> price(call(100), market, Settings.DEFAULT))
                .hasMessageContaining("a misprint or an announcement");
        Product shorter = EuropeanOption.of(Underlying.of("A"), OptionType.CALL, 100, Time.years(0.5));
        assertThat(price(shorter, market, Settings.DEFAULT).price())
                .isCloseTo(black(100, 100, 0.2 * Math.sqrt(0.5)), withinPercentage(0.5));
    }

    @Test
    void anExpiryOfRandomNumbersIsSetAside() {
        Random random = new Random(2);
        Market market = marketOf((years, strike) -> years == 0.5 ? random.nextDouble(0.05, 1) : clean(strike));
        assertThat(Calibration.localVolatility(market, "A").quotes())
                .allMatch(quote -> quote.setAside() == (quote.years() == 0.5) && !quote.moved());
    }

    /** An announcement before the first expiry, and one just after it. */
    @ParameterizedTest
    @CsvSource({"0.1", "0.25"})
    void aSteepTermStructureIsKept(double event) {
        Market market = marketOf(
                (years, strike) -> Math.sqrt(Math.pow(clean(strike), 2) + (years >= event ? 0.04 / years : 0)));
        assertThat(Calibration.localVolatility(market, "A").quotes()).noneMatch(FittedQuote::setAside);
    }

    @Test
    void everyModelPricesFromTheRest() {
        Market market =
                marketOf((years, strike) -> strike == 100 && years > 0.3 ? 0.6 : strike < 52 ? 0 : clean(strike));
        Valuation gbm = price(call(100), market.withModel(ModelChoice.GBM), Settings.DEFAULT);
        assertThat(gbm.price()).isCloseTo(black(100, 100, 0.2), within(1e-9));
        assertThat(gbm.message()).contains("at 100 (60%)", "(0%)");

        Calibration heston = Calibration.heston(market, "A");
        List<FittedQuote> clean = Calibration.heston(marketOf((years, strike) -> clean(strike)), "A")
                .quotes();
        assertThat(heston.quotes()).filteredOn(FittedQuote::setAside).hasSize(3);
        assertThat(heston.counted()).noneMatch(FittedQuote::setAside);
        assertThat(heston.quotes().get(52).fitted()).isCloseTo(clean.get(52).fitted(), withinPercentage(0.5));
    }

    private static double clean(double strike) {
        return 0.2 - 0.1 * Math.log(strike / 100);
    }

    private static Market marketOf(DoubleBinaryOperator volatility) {
        return market(0, asset().withVolatility(quotes(volatility)));
    }

    private static List<FittedQuote> fit(double years, double[] strikes, double[] volatilities) {
        List<Volatility.Quote> quotes = new ArrayList<>();
        for (int i = 0; i < strikes.length; i++) {
            quotes.add(new Volatility.Quote(Time.years(years), OptionalDouble.of(strikes[i]), volatilities[i]));
        }
        return Calibration.localVolatility(market(0, asset().withVolatility(Volatility.of(quotes))), "A")
                .quotes();
    }
}
