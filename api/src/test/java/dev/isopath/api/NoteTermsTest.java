package dev.isopath.api;

import static dev.isopath.api.Inputs.message;
import static dev.isopath.api.Inputs.product;
import static dev.isopath.api.Inputs.row;
import static dev.isopath.api.Inputs.trade;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.isopath.pricing.product.Autocallable;
import dev.isopath.pricing.terms.Schedule;
import dev.isopath.pricing.terms.Time;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NoteTermsTest {
    private static final String NOTE =
            "product=autocallable option_type= strike= observations=quarterly call_level=100% ";
    private static final double NEVER = Double.POSITIVE_INFINITY;

    private static Autocallable note(String changes) {
        return (Autocallable) product(NOTE + changes);
    }

    @Test
    void aNoteInYearsIsStruckAtTodaysSpots() {
        Schedule quarters = Schedule.at(Time.years(0.25), Time.years(0.5), Time.years(0.75), Time.years(1));
        String terms = "spot=50;80 correlation=0.5 step_down=5% non_call=1 annual_coupon=8% coupon_barrier=0.7"
                + " memory=yes knock_in_barrier=60% monitoring=expiry nominal=1000";
        assertThat(trade(row(NOTE + terms, ReadOptions.DEFAULT)).product())
                .isEqualTo(new Autocallable(
                        List.of("1", "2"),
                        new Autocallable.InitialFixing.Levels(List.of(50.0, 80.0)),
                        quarters,
                        quarters,
                        List.of(NEVER, 1.0, 0.95, 0.9),
                        new Autocallable.Coupon(0.02, List.of(0.7), true),
                        Optional.of(Autocallable.KnockInPut.atExpiry(0.6)),
                        1000));
    }

    @Test
    void aDatedNoteStepsFromItsStrikeDateAndIsWatchedFromTheDayAfter() {
        Autocallable note = note("strike_date=2024-09-03 expiry=2025-09-03 payment_date=2025-09-10 first_call=6M"
                + " knock_in_barrier=0.6 monitoring=daily");
        assertThat(note.initial()).isEqualTo(new Autocallable.InitialFixing.On(Time.of(LocalDate.of(2024, 9, 3))));
        assertThat(((Schedule.Listed) note.payments()).times())
                .hasToString("[2024-12-03, 2025-03-03, 2025-06-03, 2025-09-10]");
        assertThat(note.callLevels()).containsExactly(NEVER, 1.0, 1.0, 1.0);
        Schedule watched = note.put().orElseThrow().monitoring().orElseThrow();
        assertThat(((Schedule.Listed) watched).times().get(0)).hasToString("2024-09-04");
    }

    @ParameterizedTest
    @CsvSource({"2025-07-02, 2026-07-02, 181", "2024-07-02, 2025-07-02, -184"})
    void aCountOfMonitoringDatesRunsFromTheStrikeDate(String struck, LocalDate expiry, int daysToStrike) {
        Autocallable note = note("strike_date=" + struck + " expiry=" + expiry + " knock_in_barrier=0.6 monitoring=5");
        Schedule.Even watched =
                (Schedule.Even) note.put().orElseThrow().monitoring().orElseThrow();
        assertThat(watched.count()).isEqualTo(5);
        assertThat(watched.start().orElseThrow().yearsFrom(Optional.empty()) * 365)
                .isCloseTo(daysToStrike + 73, within(1e-9));
        assertThat(watched.end()).isEqualTo(Time.of(expiry));
    }

    @Test
    void aCountThatDividesTheMonthsIsThatFrequency() {
        String dated = "strike_date=2024-09-03 expiry=2025-09-03 ";
        assertThat(note(dated + "observations=4")).isEqualTo(note(dated + "observations=quarterly"));
    }

    @Test
    void anExpiryMovedByADayAddsNoCoupon() {
        assertThat(((Schedule.Listed)
                                note("strike_date=2024-09-03 expiry=2025-09-04").observations())
                        .times())
                .hasToString("[2024-12-03, 2025-03-03, 2025-06-03, 2025-09-04]");
    }

    @ParameterizedTest
    @CsvSource({
        "call_level=100, call_level, write 100% or 1",
        "knock_in_barrier=70 monitoring=expiry, knock_in_barrier, write 70% or 0.7",
        "knock_in_barrier=70%, monitoring, expiry or daily",
        "coupon=2 coupon_barrier=0, coupon, write 2% or 0.02",
        "coupon=2%, coupon_barrier, 0 if it always is",
        "memory=yes, memory, needs a coupon",
        "call_level=1;0.9, call_level, each of 4 dates",
        "expiry=2026-01-02, strike_date, step from",
        "observations=2025-06-02;2025-12-02 expiry=, strike_date, priced as new",
        "expiry=13M, observations, whole number",
        "first_call=2025-05-15, first_call, no observation date",
        "spot=1;2 correlation=0 basket=sum, basket, worst_of"
    })
    void aBadTermIsRefusedWithItsColumnAndARemedy(String changes, String column, String words) {
        BookRow row = row(NOTE + changes);
        assertThat(row.problems()).extracting(Problem::column).containsExactly(column);
        assertThat(message(row)).contains(words);
    }
}
