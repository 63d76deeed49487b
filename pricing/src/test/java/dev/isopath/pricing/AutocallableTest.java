package dev.isopath.pricing;

import static dev.isopath.pricing.Trades.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isopath.pricing.market.Asset;
import dev.isopath.pricing.market.Fixings;
import dev.isopath.pricing.market.Market;
import dev.isopath.pricing.market.RateCurve;
import dev.isopath.pricing.product.Autocallable;
import dev.isopath.pricing.product.Autocallable.Coupon;
import dev.isopath.pricing.product.Autocallable.InitialFixing;
import dev.isopath.pricing.product.Autocallable.KnockInPut;
import dev.isopath.pricing.product.Barrier;
import dev.isopath.pricing.product.BarrierOption;
import dev.isopath.pricing.product.DigitalOption;
import dev.isopath.pricing.product.EuropeanOption;
import dev.isopath.pricing.product.OptionType;
import dev.isopath.pricing.product.Timing;
import dev.isopath.pricing.product.TouchOption;
import dev.isopath.pricing.terms.Schedule;
import dev.isopath.pricing.terms.Time;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AutocallableTest {
    private static final List<Double> NEVER = List.of(Double.POSITIVE_INFINITY);
    private static final List<Double> STEP_DOWN = List.of(1.05, 1.0, 0.95, 0.9);
    private static final InitialFixing AT_100 = new InitialFixing.Levels(List.of(100.0));
    private static final LocalDate TODAY = LocalDate.of(2025, 1, 2);
    private static final int WATCHED = 24;

    private static Autocallable single(
            Schedule dates, List<Double> callLevels, Coupon coupon, Optional<KnockInPut> put) {
        return new Autocallable(List.of("A"), AT_100, dates, dates, callLevels, coupon, put, 100);
    }

    @ParameterizedTest
    @CsvSource({"true, true", "false, true", "true, false"})
    void aWorstOfNoteAgreesWithAPathAtATimeSimulation(boolean memory, boolean watched) {
        Market market = alike(2, 0.5).withAsset(Asset.of("B", "", 47, 0.35));
        Autocallable note = new Autocallable(
                names(2),
                new InitialFixing.Levels(List.of(102.0, 50.0)),
                dates(4),
                dates(4),
                STEP_DOWN,
                new Coupon(0.03, List.of(0.8), memory),
                Optional.of(watched ? KnockInPut.watched(0.7, dates(WATCHED)) : KnockInPut.atExpiry(0.7)),
                100);
        Random random = new Random(11);
        double[] values = DoubleStream.generate(() -> onePath(random, memory, watched))
                .limit(200_000)
                .toArray();
        double mean = Arrays.stream(values).average().orElseThrow();
        double error = Math.sqrt(
                        Arrays.stream(values).map(v -> (v - mean) * (v - mean)).sum())
                / values.length;
        assertBothMethodsGive(note, market, mean, 4 * error);
    }

    /** The term sheet, read line by line. */
    private static double onePath(Random random, boolean memory, boolean watched) {
        double a = 100;
        double b = 47;
        double dt = 1.0 / WATCHED;
        double value = 0;
        int owed = 0;
        boolean knockedIn = false;
        for (int step = 1; ; step++) {
            double z = random.nextGaussian();
            double w = 0.5 * z + Math.sqrt(0.75) * random.nextGaussian();
            a *= Math.exp((0.05 - 0.2 * 0.2 / 2) * dt + 0.2 * Math.sqrt(dt) * z);
            b *= Math.exp((0.05 - 0.35 * 0.35 / 2) * dt + 0.35 * Math.sqrt(dt) * w);
            double worst = Math.min(a / 102, b / 50);
            if (worst <= 0.7 && (watched || step == WATCHED)) knockedIn = true;
            if (step % 6 != 0) continue;
            double discount = Math.exp(-0.05 * step * dt);
            owed = memory ? owed + 1 : 1;
            if (worst >= 0.8) {
                value += discount * 3 * owed;
                owed = 0;
            }
            if (worst >= STEP_DOWN.get(step / 6 - 1)) return value + discount * 100;
            if (step == WATCHED) return value + discount * 100 * (knockedIn && worst < 1 ? worst : 1);
        }
    }

    @Test
    void aNoteThatCannotBeCalledIsABondPlusDigitals() {
        double expected = 100 * StrictMath.exp(-0.05);
        for (int quarter = 1; quarter <= 4; quarter++) {
            expected += price(DigitalOption.of(A, OptionType.CALL, 90, 2, Time.years(quarter / 4.0)), FLAT, AUTO)
                    .price();
        }
        assertBothMethodsGive(
                single(dates(4), NEVER, new Coupon(0.02, List.of(0.9), false), Optional.empty()),
                FLAT,
                expected,
                1e-11);
    }

    @Test
    void withNoCallOrCouponItIsABondLessADownAndInPut() {
        for (Schedule monitoring : List.of(dates(52), ALWAYS)) {
            EuropeanOption put = EuropeanOption.of(A, OptionType.PUT, 100, YEAR);
            Valuation sold = price(BarrierOption.knockIn(put, Barrier.down(A, 75, monitoring)), FLAT, AUTO);
            Autocallable note = single(dates(1), NEVER, Coupon.NONE, Optional.of(KnockInPut.watched(0.75, monitoring)));
            assertBothMethodsGive(
                    note, FLAT, 100 * StrictMath.exp(-0.05) - sold.price(), 4 * sold.standardError() + 1e-11);
        }
    }

    @Test
    void withNoCouponOrPutItIsAOneTouchOrElseABond() {
        Barrier call = Barrier.up(A, 103, dates(4));
        Valuation called = price(TouchOption.oneTouch(call, 100, Timing.HIT), FLAT, AUTO);
        Valuation held = price(TouchOption.noTouch(call, 100), FLAT, AUTO);
        assertBothMethodsGive(
                single(dates(4), List.of(1.03), Coupon.NONE, Optional.empty()),
                FLAT,
                called.price() + held.price(),
                4 * (called.standardError() + held.standardError()));
    }

    @Test
    void inMidLifeMissedCouponsAndAnEarlierKnockInComeFromTheFixings() {
        Schedule dates = Schedule.on(List.of(TODAY.minusDays(200), TODAY.minusDays(100), TODAY.plusDays(365)));
        Autocallable note = single(
                dates, List.of(1.1), new Coupon(0.02, List.of(0.9), true), Optional.of(KnockInPut.watched(0.7, dates)));
        double threeCoupons = price(DigitalOption.of(A, OptionType.CALL, 90, 6, YEAR), FLAT, AUTO)
                .price();
        double put = price(EuropeanOption.of(A, OptionType.PUT, 100, YEAR), FLAT, AUTO)
                .price();
        Market fallen = withFixings(Map.of(TODAY.minusDays(200), 65.0, TODAY.minusDays(100), 85.0));
        assertBothMethodsGive(note, fallen, 100 * StrictMath.exp(-0.05) + threeCoupons - put, 0);

        // Once it is called, no later fixing is needed.
        Valuation called = price(note, withFixings(Map.of(TODAY.minusDays(200), 110.0)), AUTO);
        assertThat(called.price()).isZero();
        assertThat(called.message()).contains("called on 2024-06-16");
        assertThatThrownBy(() -> price(note, withFixings(Map.of(TODAY.minusDays(200), 95.0)), AUTO))
                .hasMessageContaining("missing fixings of A for 2024-09-24");
    }

    private static Market withFixings(Map<LocalDate, Double> closes) {
        return Market.on(TODAY)
                .withRates("", RateCurve.flat(0.05))
                .withAsset(FLAT.asset("A").withFixings(Fixings.of(closes)));
    }
}
