package dev.isopath.pricing.risk;

import static dev.isopath.pricing.risk.Books.ACME;
import static dev.isopath.pricing.risk.Books.MARKET;
import static dev.isopath.pricing.risk.Books.TODAY;
import static dev.isopath.pricing.risk.Books.call;
import static dev.isopath.pricing.risk.Books.daily;
import static dev.isopath.pricing.risk.Books.day;
import static dev.isopath.pricing.risk.Books.position;
import static dev.isopath.pricing.risk.Books.risk;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.isopath.pricing.Pricer;
import dev.isopath.pricing.Settings;
import dev.isopath.pricing.Trade;
import dev.isopath.pricing.Valuation;
import dev.isopath.pricing.internal.revaluation.ScenarioValues;
import dev.isopath.pricing.market.Asset;
import dev.isopath.pricing.market.Fixings;
import dev.isopath.pricing.market.Market;
import dev.isopath.pricing.market.RateCurve;
import dev.isopath.pricing.payoff.Product;
import dev.isopath.pricing.payoff.Underlying;
import dev.isopath.pricing.product.AsianOption;
import dev.isopath.pricing.product.Autocallable;
import dev.isopath.pricing.product.Barrier;
import dev.isopath.pricing.product.BarrierOption;
import dev.isopath.pricing.product.OptionType;
import dev.isopath.pricing.terms.Schedule;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Each scenario is written into the market as fixings, and the book is priced afresh on the horizon's date. */
class BruteForceTest {
    private static final int DAYS = 14;
    private static final int SCENARIOS = 200;
    private static final int IN_TAIL = 20;
    private static final RiskSettings SETTINGS =
            RiskSettings.at(day(DAYS)).withScenarios(SCENARIOS).withConfidence(0.9);

    /** Of a price, at the default tolerance. */
    private static final double ERROR = 0.01;

    @Test
    void seasonedAsiansAndNearBarriersAgreeInEveryScenarioAndInTotal() {
        Barrier near = Barrier.down(ACME, 98, daily(-20, 45));
        Position[] book = {
            position("fixed", AsianOption.fixedStrike(ACME, OptionType.CALL, 101, daily(-40, 30)), -1),
            position("floating", AsianOption.floatingStrike(ACME, OptionType.PUT, daily(-40, 30)), 1),
            position("out", BarrierOption.knockOut(call(ACME, 99, 45), near), 1),
            position("in", BarrierOption.knockIn(call(ACME, 99, 45), near), -1)
        };
        double[] total = new double[SCENARIOS];
        try (Pricer pricer = Pricer.withThreads(2)) {
            for (Position position : book) addCheckedLosses(pricer, position, total);
        }
        Arrays.sort(total);
        double shortfall = Arrays.stream(total, SCENARIOS - IN_TAIL, SCENARIOS).sum() / IN_TAIL;
        RiskRow.Figures found =
                risk(SETTINGS, book).totals().get(0).row().figures().orElseThrow();
        assertThat(found.valueAtRisk().value()).isCloseTo(total[SCENARIOS - IN_TAIL - 1], within(book.length * ERROR));
        assertThat(found.expectedShortfall().value()).isCloseTo(shortfall, within(book.length * ERROR));
    }

    /** Each scenario's nested value is noisy, so the gaps must have no mean and be small beside the losses' own spread. */
    @Test
    void basketsAndNotesAgreeOnAverage() {
        List<String> both = List.of("ACME", "PAYER");
        Schedule observations = Schedule.at(day(7), day(DAYS), day(30), day(60));
        Position[] book = {
            position(
                    "basket",
                    AsianOption.fixedStrike(
                            Underlying.basket(Underlying.Kind.SUM, both), OptionType.CALL, 98, daily(1, 30)),
                    1),
            position("worst", call(Underlying.basket(Underlying.Kind.WORST_OF, both), 92, 45), 1),
            position(
                    "note",
                    new Autocallable(
                            both,
                            new Autocallable.InitialFixing.Levels(List.of(100.0, 100.0)),
                            observations,
                            Schedule.at(day(20), day(21), day(30), day(60)),
                            List.of(1.0),
                            new Autocallable.Coupon(0.02, List.of(0.96), true),
                            Optional.of(Autocallable.KnockInPut.watched(0.93, daily(1, 60))),
                            100),
                    1)
        };
        try (Pricer pricer = Pricer.withThreads(2)) {
            for (Position position : book) {
                Product product = position.trade().orElseThrow().product();
                double today = pricer.price(product, MARKET).price();
                List<Double> found = risk(SETTINGS, position).totals().get(0).losses();
                double[] losses = new double[SCENARIOS];
                double[] gaps = new double[SCENARIOS];
                ScenarioSet.of(MARKET, day(DAYS), DAYS, ScenarioSettings.DEFAULT)
                        .generate(0, SCENARIOS, block -> {
                            for (int path = 0; path < block.paths(); path++) {
                                losses[path] = today
                                        - pricer.price(
                                                        product,
                                                        marketAfter(block, path),
                                                        Settings.DEFAULT
                                                                .withPaths(2048)
                                                                .withSeed(path))
                                                .price();
                                gaps[path] = found.get(path) - losses[path];
                            }
                        });
                double variance = ScenarioValues.variance(gaps);
                assertThat(variance).as(position.id()).isLessThan(0.02 * ScenarioValues.variance(losses));
                assertThat(ScenarioValues.mean(gaps))
                        .as(position.id())
                        .isCloseTo(0, within(4 * Math.sqrt(variance / SCENARIOS)));
            }
        }
    }

    private static void addCheckedLosses(Pricer pricer, Position position, double[] total) {
        Trade trade = position.trade().orElseThrow();
        double today = pricer.price(trade.product(), MARKET).price();
        List<Double> found = risk(SETTINGS, position).totals().get(0).losses();
        ScenarioSet.of(MARKET, day(DAYS), DAYS, ScenarioSettings.DEFAULT).generate(0, SCENARIOS, block -> {
            for (int path = 0; path < block.paths(); path++) {
                int scenario = (int) block.firstPath() + path;
                Valuation later = pricer.price(trade.product(), marketAfter(block, path));
                double loss = trade.quantity() * (today - later.price());
                assertThat(found.get(scenario))
                        .as(position.id())
                        .isCloseTo(loss, within(ERROR + 4 * later.standardError()));
                total[scenario] += loss;
            }
        });
    }

    private static Market marketAfter(ScenarioBlock block, int path) {
        Market market = Market.on(TODAY.plusDays(DAYS))
                .withRates("USD", RateCurve.flat(0.05))
                .withCorrelations(MARKET.correlations());
        List<String> names = MARKET.assets().keySet().stream().sorted().toList();
        for (String name : List.of("ACME", "PAYER")) {
            Asset asset = MARKET.asset(name);
            int column = names.indexOf(name);
            Map<LocalDate, Double> closes = new HashMap<>(asset.fixings().closes());
            closes.put(TODAY, asset.spot());
            for (int step = 0; step < DAYS; step++)
                closes.put(TODAY.plusDays(step + 1L), block.price(column, path, step));
            market = market.withAsset(
                    asset.withSpot(block.price(column, path, DAYS - 1)).withFixings(Fixings.of(closes)));
        }
        return market;
    }
}
