package dev.isopath.pricing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.isopath.pricing.market.Asset;
import dev.isopath.pricing.market.Correlations;
import dev.isopath.pricing.market.Market;
import dev.isopath.pricing.payoff.Product;
import dev.isopath.pricing.payoff.Underlying;
import dev.isopath.pricing.product.Barrier;
import dev.isopath.pricing.product.BarrierOption;
import dev.isopath.pricing.product.EuropeanOption;
import dev.isopath.pricing.product.OptionType;
import dev.isopath.pricing.terms.Schedule;
import dev.isopath.pricing.terms.Time;
import java.util.List;
import java.util.stream.IntStream;

/** Unless a test says otherwise: spot and strike 100, rate 5%, volatility 20%, one year. */
final class Trades {
    static final Underlying A = Underlying.of("A");
    static final Time YEAR = Time.years(1);
    static final Schedule ALWAYS = Schedule.continuous(YEAR);
    static final Market FLAT = Market.flat("A", 100, 0.05, 0.2);
    static final EuropeanOption CALL = EuropeanOption.of(A, OptionType.CALL, 100, YEAR);
    static final Settings AUTO = Settings.DEFAULT.withPaths(16_384);
    static final Settings PLAIN = Settings.DEFAULT.withMethod(Method.PLAIN).withPaths(131_072);

    /** Black and Scholes's price of {@link #CALL}. */
    static final double CALL_PRICE = 10.4505835722;

    private static final Pricer PRICER = Pricer.withThreads(2);

    private Trades() {}

    static Valuation price(Product product, Market market, Settings settings) {
        return PRICER.price(product, market, settings);
    }

    static Schedule dates(int count) {
        return Schedule.evenly(count, YEAR);
    }

    static BarrierOption downAndOut(double level, Schedule monitoring) {
        return BarrierOption.knockOut(CALL, Barrier.down(A, level, monitoring));
    }

    /** Assets A, B, C and so on, all like A, with one correlation. */
    static Market alike(int assets, double correlation) {
        Market market = FLAT.withCorrelations(Correlations.constant(correlation));
        for (String name : names(assets)) market = market.withAsset(Asset.of(name, "", 100, 0.2));
        return market;
    }

    static List<String> names(int assets) {
        return IntStream.range(0, assets)
                .mapToObj(i -> i < 26 ? Character.toString('A' + i) : "Z" + i)
                .toList();
    }

    /** Within four standard errors of a value that is known to some rounding. The error must be small enough to mean something. */
    static void assertNear(Valuation valuation, double expected, double rounding) {
        assertThat(valuation.status()).as(valuation.message()).isEqualTo(Status.OK);
        assertInformative(valuation.standardError(), expected);
        assertThat(valuation.price())
                .as(valuation.method())
                .isCloseTo(expected, within(4 * valuation.standardError() + rounding));
    }

    static void assertNear(Estimate estimate, double expected, double rounding) {
        assertInformative(estimate.standardError(), expected);
        assertThat(estimate.value()).isCloseTo(expected, within(4 * estimate.standardError() + rounding));
    }

    /** For an estimate that is known to be poor, whose error must say so but stay below a limit. */
    static void assertCovers(Estimate estimate, double expected, double mostError) {
        assertThat(estimate.standardError()).isLessThan(mostError);
        assertThat(estimate.value()).isCloseTo(expected, within(4 * estimate.standardError()));
    }

    /** A comparison within some errors could not fail if the error were large. The amount is a basis point of a spot of 100. */
    static void assertInformative(double error, double expected) {
        assertThat(error).as("the error beside " + expected).isLessThanOrEqualTo(0.05 * Math.abs(expected) + 0.01);
    }

    /** The best estimator and the plain one both give a known value. */
    static void assertBothMethodsGive(Product product, Market market, double expected, double rounding) {
        assertNear(price(product, market, AUTO), expected, rounding);
        assertNear(price(product, market, PLAIN), expected, rounding);
    }
}
