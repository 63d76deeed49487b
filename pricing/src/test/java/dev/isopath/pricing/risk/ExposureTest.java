package dev.isopath.pricing.risk;

import static dev.isopath.pricing.risk.Books.ACME;
import static dev.isopath.pricing.risk.Books.MARKET;
import static dev.isopath.pricing.risk.Books.PAYER;
import static dev.isopath.pricing.risk.Books.assertCovers;
import static dev.isopath.pricing.risk.Books.call;
import static dev.isopath.pricing.risk.Books.daily;
import static dev.isopath.pricing.risk.Books.day;
import static dev.isopath.pricing.risk.Books.exposure;
import static dev.isopath.pricing.risk.Books.position;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.isopath.pricing.Estimate;
import dev.isopath.pricing.payoff.Product;
import dev.isopath.pricing.product.AsianOption;
import dev.isopath.pricing.product.Autocallable;
import dev.isopath.pricing.product.OptionType;
import dev.isopath.pricing.terms.Schedule;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ExposureTest {
    private static final ExposureSettings SETTINGS =
            ExposureSettings.DEFAULT.withScenarios(4096).withSteps(4);

    static Stream<Map.Entry<String, Product>> products() {
        return Books.products().entrySet().stream();
    }

    private static List<ExposureProfile.Point> points(ExposureResult result) {
        assertThat(result.failures()).isEmpty();
        return result.profiles().get(0).points();
    }

    private static void assertDiscountsTo(ExposureProfile.Point point, double price, String name) {
        assertThat(point.discountedExpected().value())
                .as(name + " at " + point.date())
                .isCloseTo(price, within(4 * point.discountedExpected().standardError() + 1e-9));
    }

    @ParameterizedTest
    @MethodSource("products")
    void discountedExposureStaysAtTodaysPriceUntilItPays(Map.Entry<String, Product> named) {
        List<ExposureProfile.Point> points =
                points(exposure(SETTINGS.withHorizon(day(120)), position("x", named.getValue(), 1)));
        for (ExposureProfile.Point point : points.subList(1, 4)) {
            assertDiscountsTo(point, points.get(0).expected().value(), named.getKey());
            assertThat(point.expectedNegative().value()).isZero();
        }
        assertThat(points.get(4).expected()).isEqualTo(new Estimate(0, 0));
    }

    @Test
    void soItDoesInAnotherCurrency() {
        ScenarioSettings paths = ScenarioSettings.DEFAULT.withConversion(Conversion.to("EUR", MARKET));
        List<ExposureProfile.Point> points = points(
                exposure(SETTINGS.withScenarios(50_000).withPaths(paths), position("x", call(ACME, 100, 365), 1)));
        // The Black-Scholes price, in euros.
        points.forEach(point -> assertDiscountsTo(point, 10.450583572185565 / 1.1, "call"));
    }

    @Test
    void dividendsAfterItsExpiryDoNotDampATradesScenarios() {
        List<ExposureProfile.Point> points = points(
                exposure(SETTINGS.withScenarios(200_000).withHorizon(day(120)), position("x", call(PAYER, 98, 60), 1)));
        // Black's formula on the forward, which lacks only the dividend of day 8.
        double years = 60 / 365.0;
        double forward = (100 - 2 * Math.exp(-0.05 * 8 / 365)) * Math.exp(0.05 * years);
        double deviation = 0.25 * Math.sqrt(years);
        double d = Math.log(forward / 98) / deviation - deviation / 2;
        NormalDistribution normal = NormalDistribution.of(0, 1);
        double price = Math.exp(-0.05 * years)
                * (forward * normal.cumulativeProbability(d + deviation) - 98 * normal.cumulativeProbability(d));
        assertDiscountsTo(points.get(1), price, "half-way");
        assertDiscountsTo(points.get(2), price, "at expiry");
        assertCovers(
                points.get(2).potential(), forward * Math.exp(deviation * (1.6448536269514722 - deviation / 2)) - 98);
    }

    @Test
    void aNotesCouponsLeaveItsExposureAsTheyArePaid() {
        Schedule dates = Schedule.at(day(30), day(60), day(90));
        Autocallable note = new Autocallable(
                List.of("ACME"),
                new Autocallable.InitialFixing.Levels(List.of(100.0)),
                dates,
                dates,
                List.of(1.0),
                new Autocallable.Coupon(0.02, List.of(0.0), false),
                Optional.of(Autocallable.KnockInPut.watched(0.9, daily(1, 90))),
                100);
        List<ExposureProfile.Point> points = points(exposure(SETTINGS.withSteps(6), position("note", note, 1)));
        double today = points.get(0).expected().value();
        double years = 30 / 365.0;
        double called = NormalDistribution.of(0, 1).cumulativeProbability(0.03 * Math.sqrt(years) / 0.2);
        assertDiscountsTo(points.get(1), today, "before the first date");
        assertDiscountsTo(points.get(2), today, "on it");
        assertDiscountsTo(points.get(3), today - Math.exp(-0.05 * years) * (2 + 100 * called), "after it");
    }

    @Test
    void potentialExposureOfACallAtExpiryIsItsPayoffAtTheQuantile() {
        ExposureProfile.Point last = points(
                        exposure(SETTINGS.withScenarios(50_000), position("x", call(ACME, 100, 365), 1)))
                .get(4);
        assertCovers(last.potential(), 100 * Math.exp(0.03 + 0.2 * 1.6448536269514722) - 100);
    }

    @Test
    void tradesAreNettedOnlyWithinTheirSet() {
        Product option = call(ACME, 100, 90);
        Product noHistory = AsianOption.fixedStrike(PAYER, OptionType.CALL, 100, daily(-5, 30));
        ExposureResult result = exposure(
                SETTINGS,
                position("long", option, 1).in("flat"),
                position("alone", option, 1),
                position("short alone", option, -1),
                position("short", option, -1).in("flat"),
                position("good", option, 1).in("spoilt"),
                position("bad", noHistory, 1).in("spoilt"));
        List<ExposureProfile> profiles = result.profiles();
        assertThat(profiles)
                .extracting(ExposureProfile::nettingSet)
                .containsExactly("flat", "alone", "short alone", "spoilt");
        assertThat(profiles.get(0).points())
                .allSatisfy(point -> assertThat(point.potential().value()).isZero());
        assertThat(profiles.get(2).points().get(2).expectedNegative())
                .isEqualTo(profiles.get(1).points().get(2).expected());
        assertThat(profiles.get(3).status()).isEqualTo(RiskStatus.INCOMPLETE);
        assertThat(result.failures()).extracting(ExposureResult.FailedTrade::id).containsExactly("bad");
    }
}
