package dev.isopath.pricing;

import static dev.isopath.pricing.Trades.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.isopath.pricing.payoff.Cashflows;
import dev.isopath.pricing.payoff.Paths;
import dev.isopath.pricing.payoff.Product;
import dev.isopath.pricing.payoff.Series;
import dev.isopath.pricing.payoff.Timeline;
import dev.isopath.pricing.product.Barrier;
import dev.isopath.pricing.product.TouchOption;
import dev.isopath.pricing.terms.Schedule;
import dev.isopath.pricing.terms.Time;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OwnPayoffTest {
    private record Terminal(Consumer<double[]> change) implements Product {
        @Override
        public Timeline timeline() {
            return Timeline.expiring(YEAR).observing(A, YEAR);
        }

        @Override
        public void pay(Paths paths, Cashflows out) {
            double[] amounts = paths.at(A, YEAR).clone();
            change.accept(amounts);
            out.pay(YEAR, amounts);
        }
    }

    @Test
    void aPayoffThatThrowsOrIsNotANumberFailsItsOwnTradeOnly() {
        Product throwing = new Terminal(amounts -> {
            if (Arrays.stream(amounts).anyMatch(price -> price > 200)) throw new IllegalStateException("too high");
        });
        Product notANumber = new Terminal(amounts -> Arrays.setAll(amounts, p -> Math.sqrt(200 - amounts[p])));
        List<Trade> book = Stream.of(throwing, CALL, notANumber)
                .map(product -> new Trade("", product, 1, FLAT))
                .toList();
        try (Pricer pricer = Pricer.withThreads(2)) {
            List<Outcome> outcomes = pricer.price(book, PLAIN);
            assertThat(outcomes.get(0))
                    .isInstanceOf(Failure.class)
                    .extracting(Outcome::message)
                    .asString()
                    .contains("too high");
            assertThat(outcomes.get(1)).isEqualTo(price(CALL, FLAT, PLAIN));
            assertThat(outcomes.get(2))
                    .isInstanceOf(Failure.class)
                    .extracting(Outcome::message)
                    .asString()
                    .contains("finite");
        }
    }

    @Test
    void aPayoffCannotReadWhatItsTimelineLeavesOut() {
        Product forgetful = new Product() {
            @Override
            public Timeline timeline() {
                return Timeline.expiring(YEAR).observing(A, YEAR);
            }

            @Override
            public void pay(Paths paths, Cashflows out) {
                out.pay(YEAR, paths.along(A, dates(4)).average());
            }
        };
        assertThatThrownBy(() -> price(forgetful, FLAT, AUTO)).hasMessageContaining("does not observe");
    }

    /** Over one step the two chances would be taken as independent, which they are not. */
    @Test
    void twoContinuousBarriersOnOneWindowGetTheStepsThatTheyNeed() {
        Product both = new Product() {
            @Override
            public Timeline timeline() {
                return Timeline.expiring(YEAR).observing(A, ALWAYS).withCashAmount(1);
            }

            @Override
            public void pay(Paths paths, Cashflows out) {
                double[] above = paths.along(A, ALWAYS).survival(85, Double.POSITIVE_INFINITY);
                double[] below = paths.along(A, ALWAYS).survival(Double.NEGATIVE_INFINITY, 120);
                Arrays.setAll(above, p -> above[p] * below[p]);
                out.pay(YEAR, above);
            }
        };
        assertBothMethodsGive(
                both,
                FLAT,
                price(TouchOption.noTouch(Barrier.between(A, 85, 120, ALWAYS), 1), FLAT, AUTO)
                        .price(),
                0);
    }

    @Test
    void datesMayBeReadInAnyOrderAndAgain() {
        Schedule monthly = dates(12);
        Product backwards = new Product() {
            @Override
            public Timeline timeline() {
                return Timeline.expiring(YEAR).observing(A, monthly);
            }

            @Override
            public void pay(Paths paths, Cashflows out) {
                Series series = paths.along(A, monthly);
                double[] first = series.logPrices(0);
                double[] payoff = series.average();
                for (int date = 11; date >= 0; date--) {
                    double[] prices = series.prices(date);
                    Arrays.setAll(payoff, p -> payoff[p] - prices[p] / 12);
                }
                double[] again = series.prices(0);
                Arrays.setAll(payoff, p -> Math.abs(payoff[p]) + Math.abs(StrictMath.exp(first[p]) - again[p]));
                out.pay(YEAR, payoff);
            }
        };
        for (Settings settings : List.of(AUTO, PLAIN.withPaths(1000)))
            assertThat(price(backwards, FLAT, settings).price()).isLessThan(1e-12);
    }

    /** Pays a summary of the dates and the final price. Between the two it may look back at the last date but one. */
    private record Summary(Schedule dates, Function<Series, double[]> summary, boolean looksBack) implements Product {
        @Override
        public Timeline timeline() {
            return Timeline.expiring(YEAR).observing(A, dates).observing(A, YEAR);
        }

        @Override
        public void pay(Paths paths, Cashflows out) {
            Series series = paths.along(A, dates);
            out.pay(YEAR, summary.apply(series));
            if (looksBack) out.pay(YEAR, series.prices(series.dates() - 2));
            out.pay(YEAR, paths.at(A, YEAR));
        }
    }

    @ParameterizedTest
    @CsvSource({"8,false", "9,false", "8,true", "9,true"})
    void extremesAreThoseOfTheDatesReadOneByOne(int count, boolean looksBack) {
        Schedule uneven = new Schedule.Listed(IntStream.rangeClosed(1, count)
                .mapToObj(date -> Time.years(date * date / 100.0))
                .toList());
        Settings settings = PLAIN.withPaths(1000);
        ToDoubleFunction<Function<Series, double[]>> price = summary ->
                price(new Summary(uneven, summary, looksBack), FLAT, settings).price();
        assertThat(price.applyAsDouble(Series::lowest))
                .isCloseTo(price.applyAsDouble(series -> fold(series, Math::min)), within(1e-11));
        assertThat(price.applyAsDouble(Series::highest))
                .isCloseTo(price.applyAsDouble(series -> fold(series, Math::max)), within(1e-11));
    }

    private static double[] fold(Series series, DoubleBinaryOperator pick) {
        double[] picked = series.prices(0).clone();
        for (int date = 1; date < series.dates(); date++) {
            double[] prices = series.prices(date);
            Arrays.setAll(picked, p -> pick.applyAsDouble(picked[p], prices[p]));
        }
        return picked;
    }
}
