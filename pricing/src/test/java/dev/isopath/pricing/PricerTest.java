package dev.isopath.pricing;

import static dev.isopath.pricing.Trades.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.isopath.pricing.market.Asset;
import dev.isopath.pricing.market.Market;
import dev.isopath.pricing.market.RateCurve;
import dev.isopath.pricing.payoff.Product;
import dev.isopath.pricing.payoff.Underlying;
import dev.isopath.pricing.product.AsianOption;
import dev.isopath.pricing.product.DigitalOption;
import dev.isopath.pricing.product.EuropeanOption;
import dev.isopath.pricing.product.OptionType;
import dev.isopath.pricing.terms.Schedule;
import dev.isopath.pricing.terms.Time;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PricerTest {
    private static final Product ASIAN = AsianOption.fixedStrike(A, OptionType.CALL, 100, dates(12));
    private static final List<Trade> ENDLESS = List.of(new Trade("", ASIAN, 1, FLAT));
    private static final Settings FOREVER = PLAIN.withPaths(Settings.MOST_PATHS);

    @Test
    void aRunStopsAtItsToleranceOrSaysThatItCouldNot() {
        Settings settings = PLAIN.withTolerance(5e-4);
        Valuation met = price(ASIAN, FLAT, settings);
        assertThat(met.standardError()).isBetween(0.05 / 1.5, 0.05);
        assertThat(met.price())
                .isEqualTo(price(ASIAN, FLAT, settings.withPaths(met.paths())).price());

        Valuation missed = price(ASIAN, FLAT, settings.withMaxPaths(5000));
        assertThat(missed.status()).isEqualTo(Status.UNRESOLVED);
        assertThat(missed.paths()).isEqualTo(5000);
        assertThat(missed.message()).contains("maxPaths");
    }

    @Test
    void aCashPayoffsToleranceIsAFractionOfItsAmount() {
        Valuation digital =
                price(DigitalOption.of(A, OptionType.CALL, 100, 1e6, YEAR), FLAT, PLAIN.withTolerance(1e-3));
        assertThat(digital.standardError()).isBetween(1e3 / 1.5, 1e3);
    }

    @Test
    void progressRisesToOne() {
        List<Double> seen = new ArrayList<>();
        try (Pricer pricer = Pricer.withThreads(1)) {
            pricer.price(List.of(ENDLESS.get(0), ENDLESS.get(0)), PLAIN, new Monitor() {
                @Override
                public void progress(double done) {
                    seen.add(done);
                }
            });
        }
        assertThat(seen).isSorted().hasSizeGreaterThan(100).contains(0.5).endsWith(1.0);
    }

    @Test
    void aMonitorOrAnInterruptCancelsARunAndThePricerLivesOn() {
        AtomicInteger asked = new AtomicInteger();
        Thread caller = Thread.currentThread();
        try (Pricer pricer = Pricer.withThreads(2)) {
            Monitor cancelling = new Monitor() {
                @Override
                public boolean cancelled() {
                    return asked.incrementAndGet() > 100;
                }
            };
            assertThatThrownBy(() -> pricer.price(ENDLESS, FOREVER, cancelling))
                    .isInstanceOf(CancellationException.class);

            Monitor interrupting = new Monitor() {
                @Override
                public boolean cancelled() {
                    caller.interrupt();
                    return false;
                }
            };
            assertThatThrownBy(() -> pricer.price(ENDLESS, FOREVER, interrupting))
                    .isInstanceOf(CancellationException.class);
            assertThat(Thread.interrupted()).isTrue();
            assertThat(pricer.price(ASIAN, FLAT)).isEqualTo(price(ASIAN, FLAT, Settings.DEFAULT));
        }
    }

    @Test
    void oneTradeIsSpreadOverThreadsThatEndOnClosing() {
        Set<Thread> workers = ConcurrentHashMap.newKeySet();
        CountDownLatch both = new CountDownLatch(2);
        Monitor untilBothWork = new Monitor() {
            @Override
            public boolean cancelled() {
                if (workers.add(Thread.currentThread())) both.countDown();
                return both.getCount() == 0;
            }
        };
        try (Pricer pricer = Pricer.withThreads(2)) {
            assertThatThrownBy(() -> pricer.price(ENDLESS, FOREVER, untilBothWork))
                    .isInstanceOf(CancellationException.class);
        }
        workers.remove(Thread.currentThread());
        assertThat(workers).isNotEmpty().noneMatch(Thread::isAlive);
    }

    @Test
    void aCallersExecutorIsUsedAndLeftRunning() {
        ExecutorService pool = Executors.newSingleThreadExecutor();
        AtomicInteger tasks = new AtomicInteger();
        Executor counting = task -> {
            tasks.incrementAndGet();
            pool.execute(task);
        };
        try (Pricer pricer = Pricer.on(counting, 4)) {
            assertThat(pricer.price(ASIAN, FLAT, PLAIN)).isEqualTo(price(ASIAN, FLAT, PLAIN));
        }
        assertThat(tasks).hasPositiveValue();
        assertThat(pool.isShutdown()).isFalse();
        pool.shutdown();
    }

    @Test
    void eightCallersWithDifferentDatesEachGetTheirSerialAnswer() throws Exception {
        Product option = AsianOption.fixedStrike(
                A, OptionType.CALL, 100, Schedule.evenly(50, Time.of(LocalDate.of(2026, 1, 2))));
        List<Market> markets = IntStream.rangeClosed(1, 8)
                .mapToObj(month -> Market.on(LocalDate.of(2025, month, 1))
                        .withRates("", RateCurve.flat(0.05))
                        .withAsset(FLAT.asset("A")))
                .toList();
        ExecutorService callers = Executors.newFixedThreadPool(8);
        try (Pricer pricer = Pricer.withThreads(3)) {
            List<Future<Valuation>> answers = callers.invokeAll(markets.stream()
                    .<Callable<Valuation>>map(m -> () -> pricer.price(option, m, AUTO))
                    .toList());
            for (int i = 0; i < 8; i++) assertThat(answers.get(i).get()).isEqualTo(price(option, markets.get(i), AUTO));
        } finally {
            callers.shutdown();
        }
    }

    @Test
    void totalsAreByCurrencyAndAllowForSharedShocks() {
        Market market = alike(2, 0).withRates("EUR", RateCurve.flat(0.05)).withAsset(Asset.of("E", "EUR", 100, 0.2));
        Function<String, Product> call = name -> EuropeanOption.of(Underlying.of(name), OptionType.CALL, 100, YEAR);
        BiFunction<String, Double, Trade> trade =
                (name, quantity) -> new Trade(name, call.apply(name), quantity, market);
        Valuation one = price(CALL, market, PLAIN);

        List<Total> doubled = totals(trade.apply("A", 1.0), trade.apply("A", 1.0), trade.apply("E", -3.0));
        assertThat(doubled).extracting(Total::currency).containsExactly("", "EUR");
        assertThat(doubled.get(0).value()).isEqualTo(2 * one.price());
        assertThat(doubled.get(0).standardError()).isCloseTo(2 * one.standardError(), withinPercentage(1e-8));
        assertThat(doubled.get(1).value())
                .isCloseTo(-3 * CALL_PRICE, within(4 * doubled.get(1).standardError()));

        assertThat(totals(trade.apply("A", 1.0), trade.apply("A", -1.0)).get(0).standardError())
                .isLessThan(1e-10);
        assertThat(totals(trade.apply("A", 1.0), trade.apply("B", -1.0)).get(0).standardError() / one.standardError())
                .isBetween(1.0, 1.8);
        assertThat(totals(trade.apply("A", 1.0), trade.apply("unknown", 1.0))
                        .get(0)
                        .complete())
                .isFalse();
    }

    private static List<Total> totals(Trade... book) {
        try (Pricer pricer = Pricer.withThreads(1)) {
            return Totals.of(List.of(book), pricer.price(List.of(book), PLAIN));
        }
    }
}
