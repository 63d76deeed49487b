package dev.isopath.api;

import static dev.isopath.api.Inputs.product;
import static dev.isopath.api.Inputs.row;
import static dev.isopath.api.Inputs.rows;
import static dev.isopath.api.Inputs.trade;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isopath.pricing.product.AsianOption;
import dev.isopath.pricing.terms.Schedule;
import dev.isopath.pricing.terms.Time;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchedulesTest {
    private static Schedule fixings(String changes) {
        return ((AsianOption) product("product=asian " + changes)).fixings();
    }

    private static String dates(String changes) {
        return ((Schedule.Listed) fixings(changes))
                .times().stream().map(Time::toString).collect(Collectors.joining(" "));
    }

    @Test
    void monthlyDatesStepFromTheStartAndMoveByModifiedFollowing() {
        // 31 May is a Saturday, and the next business day is in June.
        assertThat(dates("fixings=monthly fixing_start=2025-01-31 expiry=2025-06-16"))
                .isEqualTo("2025-01-31 2025-02-28 2025-03-31 2025-04-30 2025-05-30 2025-06-16");
    }

    @Test
    void aCalendarLeavesOutItsHolidays() {
        String easter = "fixings=daily fixing_start=2025-04-17 expiry=2025-04-22 ";
        assertThat(dates(easter)).isEqualTo("2025-04-17 2025-04-18 2025-04-21 2025-04-22");
        assertThat(dates(easter + "calendar=target")).isEqualTo("2025-04-17 2025-04-22");
        assertThat(dates(easter + "calendar=NYSE")).isEqualTo("2025-04-17 2025-04-21 2025-04-22");
        assertThat(dates(easter + "calendar=NYSE+GBLO")).isEqualTo("2025-04-17 2025-04-22");
    }

    @Test
    void theEndMovesToABusinessDayButNeverPastTheExpiry() {
        String weekly = "fixings=weekly fixing_start=2025-03-01 ";
        assertThat(dates(weekly + "fixing_end=2025-03-15 expiry=2025-03-31"))
                .isEqualTo("2025-03-03 2025-03-10 2025-03-17");
        assertThat(dates(weekly + "expiry=2025-03-15")).isEqualTo("2025-03-03 2025-03-10 2025-03-15");
    }

    @Test
    void aNewTradeFirstFixesOneStepAfterToday() {
        assertThat(dates("fixings=monthly expiry=3M")).isEqualTo("2025-02-03 2025-03-03 2025-04-02");
    }

    @Test
    void aLiveTradeWithItsPastGivenStepsBackFromItsEnd() {
        assertThat(dates("fixings=monthly expiry=2025-03-14 past_fixing_count=9 past_fixing_average=98"))
                .isEqualTo("2025-01-14 2025-02-14 2025-03-14");
    }

    @ParameterizedTest
    @CsvSource({"daily, 252", "weekly, 52", "monthly, 12", "3M, 4"})
    void withoutAValuationDateAFrequencyIsItsUsualCountAndSaysSo(String frequency, int count) {
        BookRow row = row("product=asian fixings=" + frequency, ReadOptions.DEFAULT);
        assertThat(((AsianOption) trade(row).product()).fixings()).isEqualTo(Schedule.evenly(count, Time.years(1)));
        assertThat(row.remark()).contains(count + " even dates");
    }

    @ParameterizedTest
    @CsvSource({"6M, 2025-07-02, 182.5", "1w, 2025-01-09, 7", "1Y6M, 2026-07-02, 547.5", "30~days, 2025-02-01, 30"})
    void aTenorIsADateWithAValuationDateAndYearsWithout(String tenor, LocalDate date, double days) {
        assertThat(product("expiry=" + tenor).timeline().expiry()).isEqualTo(Time.of(date));
        assertThat(trade(row("expiry=" + tenor, ReadOptions.DEFAULT))
                        .product()
                        .timeline()
                        .expiry())
                .isEqualTo(Time.years(days / 365));
    }

    @ParameterizedTest
    @CsvSource({"1.5~Month, 2025-02-17, 0.125", "P3M, 2025-04-02, 0.25", "6-Month, 2025-07-02, 0.5"})
    void aTenorMayBeSpelledAsPublishersDo(String tenor, LocalDate date, double years) {
        assertThat(product("expiry=" + tenor).timeline().expiry()).isEqualTo(Time.of(date));
        assertThat(trade(row("expiry=" + tenor, ReadOptions.DEFAULT))
                        .product()
                        .timeline()
                        .expiry())
                .isEqualTo(Time.years(years));
    }

    @Test
    void equalSchedulesAreOneObject() {
        String trade = "asian,call,100,1Y,100,0.05,0.2,daily\n";
        List<BookRow> rows = rows("product,option_type,strike,expiry,spot,rate,vol,fixings\n" + trade + trade);
        assertThat(((AsianOption) trade(rows.get(0)).product()).fixings())
                .isSameAs(((AsianOption) trade(rows.get(1)).product()).fixings());
    }
}
