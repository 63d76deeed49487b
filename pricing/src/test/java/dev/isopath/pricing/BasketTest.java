package dev.isopath.pricing;

import static dev.isopath.pricing.Trades.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isopath.pricing.market.Asset;
import dev.isopath.pricing.market.Correlations;
import dev.isopath.pricing.market.Market;
import dev.isopath.pricing.market.Volatility;
import dev.isopath.pricing.payoff.Product;
import dev.isopath.pricing.payoff.Underlying;
import dev.isopath.pricing.product.AsianOption;
import dev.isopath.pricing.product.Barrier;
import dev.isopath.pricing.product.BarrierOption;
import dev.isopath.pricing.product.EuropeanOption;
import dev.isopath.pricing.product.OptionType;
import dev.isopath.pricing.product.TouchOption;
import dev.isopath.pricing.terms.Time;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class BasketTest {
    private static final List<String> THREE = names(3);

    private static Product call(Underlying.Kind kind, List<String> names) {
        return EuropeanOption.of(Underlying.basket(kind, names), OptionType.CALL, 100, YEAR);
    }

    @ParameterizedTest
    @EnumSource(names = {"SUM", "GEOMETRIC", "BEST_OF", "WORST_OF"})
    void likeAssetsWithACorrelationOfOneAreOneAsset(Underlying.Kind kind) {
        assertBothMethodsGive(call(kind, names(2)), alike(2, 1), CALL_PRICE, 1e-9);
        Underlying basket = Underlying.basket(kind, names(2));
        Product barrier = BarrierOption.knockOut(
                EuropeanOption.of(basket, OptionType.CALL, 100, YEAR), Barrier.down(basket, 95, ALWAYS));
        assertBothMethodsGive(barrier, alike(2, 1), 5.636258, 1e-6);
    }

    /** The basket is then 100 e^0.03 cosh(0.2 Z), which is always above the strike. */
    @Test
    void aCorrelationOfMinusOneIsAccepted() {
        assertBothMethodsGive(call(Underlying.Kind.SUM, names(2)), alike(2, -1), 100 - 100 * StrictMath.exp(-0.05), 0);
    }

    /** Independent assets stay above a level with the product of their own chances, which have a closed form. */
    @ParameterizedTest
    @ValueSource(doubles = {3e-3, 5e-4})
    void aContinuousBarrierOnAWorstOfKeepsItsBiasInsideItsError(double tolerance) {
        double discount = StrictMath.exp(-0.05);
        double one = price(TouchOption.noTouch(Barrier.down(A, 80, ALWAYS), 1), FLAT, AUTO)
                        .price()
                / discount;
        Barrier barrier = Barrier.down(Underlying.basket(Underlying.Kind.WORST_OF, THREE), 80, ALWAYS);
        Settings settings = Settings.DEFAULT.withTolerance(tolerance);
        assertNear(price(TouchOption.noTouch(barrier, 1), alike(3, 0), settings), discount * one * one * one, 0);
    }

    /** A spread of like assets is below 0 just when their ratio, a geometric basket, is below 1. */
    @Test
    void aContinuousBarrierOnASpreadKeepsItsBiasInsideItsError() {
        Market market = alike(2, 0.3).withAsset(Asset.of("B", "", 88, 0.35));
        Function<Underlying.Kind, Underlying> pair = kind -> Underlying.basket(kind, names(2), List.of(1.0, -1.0));
        double exact = price(
                        TouchOption.noTouch(Barrier.down(pair.apply(Underlying.Kind.GEOMETRIC), 1, ALWAYS), 1),
                        market,
                        AUTO)
                .price();
        Product onSpread = TouchOption.noTouch(Barrier.down(pair.apply(Underlying.Kind.SUM), 0, ALWAYS), 1);
        assertNear(price(onSpread, market, Settings.DEFAULT.withTolerance(5e-4)), exact, 0);
    }

    @ParameterizedTest
    @ValueSource(doubles = {-0.45, 0.5})
    void anAsianBasketWithUnlikeVolatilityCurvesAgreesWithTheGenericEstimator(double correlation) {
        Volatility falling = Volatility.of(
                List.of(Volatility.Quote.atTheMoney(Time.years(0.1), 0.7), Volatility.Quote.atTheMoney(YEAR, 0.3)));
        Market market = alike(3, correlation).withAsset(Asset.of("B", "", 120).withVolatility(falling));
        Underlying basket = Underlying.basket(Underlying.Kind.SUM, THREE, List.of(0.6, 0.3, 0.05));
        Product option = AsianOption.fixedStrike(basket, OptionType.CALL, 103, dates(4));
        Valuation conditioned = price(option, market, AUTO.withPaths(65_536));
        assertThat(conditioned.method()).contains("conditioning");
        assertNear(
                price(new Opaque(option), market, AUTO.withPaths(1 << 18).withSeed(2)),
                conditioned.price(),
                4 * conditioned.standardError());
    }

    @ParameterizedTest
    @EnumSource(Method.class)
    void neitherTheOrderOfMembersNorOtherAssetsMoveABit(Method method) {
        Market market = alike(3, 0.4).withAsset(Asset.of("C", "", 90, 0.3));
        BiFunction<List<String>, List<Double>, Product> option = (names, weights) -> AsianOption.fixedStrike(
                Underlying.basket(Underlying.Kind.SUM, names, weights), OptionType.CALL, 95, dates(5));
        Settings settings = AUTO.withMethod(method);
        assertThat(price(
                        option.apply(List.of("C", "A", "B"), List.of(0.5, 0.2, 0.3)),
                        market.withAsset(Asset.of("AA", "", 7, 0.9)),
                        settings))
                .isEqualTo(price(option.apply(THREE, List.of(0.2, 0.3, 0.5)), market, settings));
    }

    @Test
    void theLetterCaseOfNamesDoesNotMoveABit() {
        Market market = alike(2, 0.4).withAsset(Asset.of("B", "", 90, 0.3));
        Market recased = new Market(market.date(), Map.of(), market.rates(), market.correlations())
                .withAsset(Asset.of("a", "", 100, 0.2))
                .withAsset(market.asset("B"));
        assertThat(price(call(Underlying.Kind.WORST_OF, List.of("a", "B")), recased, AUTO))
                .isEqualTo(price(call(Underlying.Kind.WORST_OF, names(2)), market, AUTO));
        assertThatThrownBy(() -> market.withAsset(Asset.of("a", "", 100, 0.2))).hasMessageContaining("letter case");
    }

    @Test
    void anImpossibleCorrelationIsRefusedByNameAndRepairedOnlyOnRequest() {
        Market market = alike(3, 0)
                .withCorrelations(Correlations.builder()
                        .pair("A", "B", 0.9)
                        .pair("A", "C", 0.9)
                        .pair("B", "C", -0.9)
                        .build());
        Product option = call(Underlying.Kind.SUM, THREE);
        assertThatThrownBy(() -> price(option, market, AUTO))
                .hasMessageContaining("A, B, C")
                .hasMessageContaining("impossible");
        // The nearest valid pairs are 0.5, 0.5 and -0.5.
        assertThat(price(option, market, AUTO.withRepairCorrelation(true)).message())
                .contains("largest change is 0.4,");
        assertThat(price(call(Underlying.Kind.SUM, names(2)), market, AUTO.withRepairCorrelation(true))
                        .message())
                .isEmpty();
    }

    @Test
    void aMissingPairAnAsymmetricMatrixAndMixedCurrenciesAreRefused() {
        Product option = call(Underlying.Kind.SUM, names(2));
        assertThatThrownBy(() -> price(option, alike(2, 0).withCorrelations(Correlations.NONE), AUTO))
                .hasMessageContaining("no correlation of A with B");
        assertThatThrownBy(() -> Correlations.matrix(names(2), new double[][] {{1, 0.5}, {0.4, 1}}))
                .hasMessageContaining("symmetric");
        assertThatThrownBy(() -> price(option, alike(2, 0).withAsset(Asset.of("B", "EUR", 100, 0.2)), AUTO))
                .hasMessageContaining("one currency");
    }
}
