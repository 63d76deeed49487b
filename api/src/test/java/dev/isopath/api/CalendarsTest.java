package dev.isopath.api;

import static dev.isopath.api.Inputs.market;
import static dev.isopath.api.Inputs.message;
import static dev.isopath.api.Inputs.row;
import static dev.isopath.api.Inputs.trade;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isopath.pricing.product.AsianOption;
import dev.isopath.pricing.terms.Schedule;
import dev.isopath.pricing.terms.Time;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CalendarsTest {
    private static final String EASTER = "product=asian fixings=daily fixing_start=2025-04-16 expiry=2025-04-23 ";

    private static MarketData withHolidays(String rows) {
        return market(
                "assets",
                "underlying,currency,spot,volatility,calendar\nA,USD,100,0.2,XNYS\nB,USD,50,0.3,xetr\nC,USD,1,0.1,\n"
                        + "D,USD,1,0.1,MARS",
                "rates",
                "currency,rate\nUSD,0.04",
                "holidays",
                "calendar,date,name\n" + rows);
    }

    private static List<Time> fixings(BookRow row) {
        return ((Schedule.Listed) ((AsianOption) trade(row).product()).fixings()).times();
    }

    private static List<Integer> daysOfApril(String changes, MarketData market) {
        return fixings(row(EASTER + changes, market)).stream()
                .map(time -> ((Time.Day) time).date().getDayOfMonth())
                .toList();
    }

    @ParameterizedTest
    @CsvSource({
        "XETR,2025-06-19,true,Corpus Christi",
        "DEFR,2025-06-19,false,Corpus Christi for the banks",
        "XSWX,2025-12-24,false,Christmas Eve",
        "CHZU,2025-12-24,true,Christmas Eve for the banks",
        "XNYS,2012-10-29,false,Hurricane Sandy",
        "NYSE,2012-10-29,false,Hurricane Sandy",
        "XNAS,2012-10-30,false,Hurricane Sandy",
        "XNYS,2025-01-09,false,mourning for President Carter",
        "XNYS,2025-10-13,true,Columbus Day",
        "NYSE,1955-07-04,false,Independence Day",
        "XLON,2022-09-19,false,the Queen's funeral",
        "XPAR,2025-07-14,true,Bastille Day",
        "XMIL,2025-08-15,false,Ferragosto",
        "XTSE,2025-07-01,false,Canada Day",
        "BVMF,2025-03-04,false,Carnival",
        "XTKS,2020-10-01,false,an outage",
        "XTKS,2026-03-20,false,the vernal equinox",
        "XHKG,2023-09-01,false,Typhoon Saola",
        "XHKG,2025-01-29,false,the lunar new year",
        "XSHG,2025-10-08,false,the last day of Golden Week",
        "XKRX,2025-06-03,false,a presidential election"
    })
    void anExchangeKeepsItsOwnDays(String calendar, LocalDate day, boolean open, String occasion) {
        List<Time> dates = fixings(row("product=asian fixings=daily calendar=" + calendar + " fixing_start="
                + day.minusDays(14) + " expiry=" + day.plusDays(5)));
        assertThat(dates.contains(Time.of(day))).as(occasion).isEqualTo(open);
    }

    @ParameterizedTest
    @CsvSource({"XETR,1999-06-01,2000 to 2060", "XSHG,2027-06-01,2000 to 2026", "TARGET,1996-06-03,1997 to 2099"})
    void aYearThatIsNotCoveredIsRefused(String calendar, LocalDate day, String years) {
        assertThat(message(row("product=asian fixings=daily calendar=" + calendar + " fixing_start=" + day + " expiry="
                        + day.plusDays(5))))
                .contains("column calendar", years);
    }

    @Test
    void anAssetsCalendarIsTheDefaultOfItsTrades() {
        MarketData market = withHolidays("");
        assertThat(daysOfApril("underlying=A", market)).containsExactly(16, 17, 21, 22, 23);
        assertThat(daysOfApril("underlying=C", market)).containsExactly(16, 17, 18, 21, 22, 23);
        assertThat(daysOfApril("underlying=A calendar=weekdays", market)).hasSize(6);
        assertThat(daysOfApril("underlying=A;B;C basket=sum correlation=0", market))
                .containsExactly(16, 17, 22, 23);
        assertThat(message(row(EASTER + "underlying=D", market))).contains("assets.csv, line 5", "no known calendar");
        assertThat(row("underlying=D", market).trade()).isPresent();
    }

    @Test
    void theHolidaysTableAddsDaysAndCalendars() {
        MarketData market = withHolidays("NYSE,2025-04-22,Storm\nMars,2025-04-17,Dust");
        assertThat(daysOfApril("underlying=A", market)).containsExactly(16, 17, 21, 23);
        assertThat(daysOfApril("underlying=D", market)).containsExactly(16, 18, 21, 22, 23);
        assertThat(daysOfApril("underlying=C calendar=mars+XETR", market)).containsExactly(16, 22, 23);
        assertThat(message(row(EASTER + "underlying=D expiry=2026-02-02", market)))
                .contains("MARS has holidays from 2025 to 2025");
    }

    @Test
    void aHolidayOfNoCalendarStopsTheRun() {
        assertThatThrownBy(() -> withHolidays(",2025-04-22,\n<b>XNYS</b>,2025-04-23,"))
                .hasMessageContainingAll("holidays.csv, line 2, column calendar", "2 faults in all");
    }

    @Test
    void aWholeYearsListExtendsACalendarAndOneDayDoesNot() {
        String trade = EASTER + "underlying=C calendar=XSHG expiry=2027-03-01";
        assertThat(message(row(trade, withHolidays("XSHG,2027-01-01,")))).contains("2000 to 2026");
        String year = "XSHG,2027-01-01,\nXSHG,2027-02-08,\nXSHG,2027-02-09,\nXSHG,2027-02-10,\nXSHG,2027-10-01,";
        assertThat(fixings(row(trade, withHolidays(year))))
                .contains(Time.of(LocalDate.of(2027, 1, 4)))
                .doesNotContain(Time.of(LocalDate.of(2027, 2, 8)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            XNYS,2025-04-31, | holidays.csv, line 2, column date
            XNSY,2025-04-22, | close to XNYS
            """)
    void aBadHolidayFailsOnlyTheTradesOnItsCalendar(String line, String words) {
        MarketData market = withHolidays(line);
        assertThat(message(row(EASTER + "underlying=A", market))).contains(words);
        assertThat(row(EASTER + "underlying=B", market).trade()).isPresent();
    }
}
