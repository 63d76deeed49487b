package dev.isopath.api;

import static dev.isopath.api.Inputs.DATED;
import static dev.isopath.api.Inputs.bytes;
import static dev.isopath.api.Inputs.content;
import static dev.isopath.api.Inputs.message;
import static dev.isopath.api.Inputs.product;
import static dev.isopath.api.Inputs.row;
import static dev.isopath.api.Inputs.rows;
import static dev.isopath.api.Inputs.trade;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isopath.pricing.Trade;
import dev.isopath.pricing.market.Asset;
import dev.isopath.pricing.market.RateCurve;
import dev.isopath.pricing.payoff.Underlying;
import dev.isopath.pricing.product.EuropeanOption;
import dev.isopath.pricing.product.OptionType;
import dev.isopath.pricing.terms.Time;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextFilesTest {
    private static final String HEADER = "id,product,option_type,strike,expiry,spot,rate,volatility,quantity\n";
    private static final String CLEAN = HEADER
            + "Société Générale,european,call,1234.5,2025-06-03,1200.125,0.07,0.2,-12300\n"
            + "#2,european,put,99,2025-11-14,100,-0.005,0.35,1\n";

    static Stream<Named<UnaryOperator<String>>> habits() {
        UnaryOperator<String> semicolons = text -> text.replace(',', ';');
        return Stream.of(
                Named.of("semicolons", semicolons),
                Named.of("decimal commas", text -> semicolons.apply(text).replace('.', ',')),
                Named.of(
                        "thousands points",
                        text -> semicolons.apply(text).replace('.', ',').replace("12300", "12.300")),
                Named.of("thousands commas in brackets", text -> text.replace("-12300", "\"(12,300)\"")),
                Named.of("thousands spaces", text -> text.replace("-12300", "\u221212\u202F300")),
                Named.of("percentages", text -> text.replace("0.07", "7%").replace("-0.005", "-50bp")),
                Named.of("tabs", text -> text.replace(',', '\t')),
                Named.of("bars", text -> text.replace(',', '|')),
                Named.of("a named separator", text -> "sep=:\n" + text.replace(',', ':')),
                Named.of("a byte-order mark", text -> "\uFEFF" + text),
                Named.of("carriage returns", text -> text.replace("\n", "\r\n")),
                Named.of("padding", text -> text.replace(",", " ,\u00A0").replace("european", "european\t")),
                Named.of("padded quotes", text -> text.replace("european", " \"european\" ")),
                Named.of("blank rows", text -> text.replace("\n", "\n\n,,,,\n  \n")),
                Named.of("a trailing separator", text -> text.replace("\n", ",\n")),
                Named.of("a title", text -> "Options; all desks, as booked\nCurrency,USD\n\n" + text),
                Named.of("a comment and a total", text -> text + "# checked, twice\nTotal,,,,,,,,-12299\n"),
                Named.of("a repeated header", text -> text.replace("#2", HEADER + "#2")),
                Named.of(
                        "other names",
                        text -> text.replace(HEADER, "Trade Id,PRODUCT,Put/Call,Strike,Maturity,Spot,Rate,Vol,Qty\n")),
                Named.of(
                        "other words",
                        text -> text.replace("european,call", "European,C").replace("put", "P")),
                Named.of(
                        "days first",
                        text -> text.replace("2025-06-03", "3/6/2025").replace("2025-11-14", "14/11/2025")),
                Named.of(
                        "months first",
                        text -> text.replace("2025-06-03", "6/3/25").replace("2025-11-14", "11/14/25")));
    }

    @ParameterizedTest
    @MethodSource("habits")
    void aFileSavedAnotherWayGivesTheSameTrades(UnaryOperator<String> habit) {
        assertThat(content(rows(habit.apply(CLEAN)))).isEqualTo(content(rows(CLEAN)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"windows-1252", "UTF-16", "x-UTF-16LE-BOM"})
    void anotherEncodingGivesTheSameTrades(String encoding) {
        TableSource saved = bytes("book.csv", CLEAN.getBytes(Charset.forName(encoding)));
        assertThat(content(rows(saved))).isEqualTo(content(rows(CLEAN)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16LE", "UTF-16BE"})
    void wideTextWithNoByteOrderMarkIsRefusedByItsCause(String encoding) {
        TableSource saved = bytes("book.csv", CLEAN.getBytes(Charset.forName(encoding)));
        assertThatThrownBy(() -> rows(saved)).hasMessageContaining("UTF-16 with no byte-order mark");
    }

    @Test
    void theCleanFileIsReadAsWritten() {
        Trade trade = trade(rows(CLEAN).get(0));
        Time expiry = Time.of(LocalDate.of(2025, 6, 3));
        assertThat(trade.id()).isEqualTo("Société Générale");
        assertThat(trade.quantity()).isEqualTo(-12300);
        assertThat(trade.product()).isEqualTo(EuropeanOption.of(Underlying.of(""), OptionType.CALL, 1234.5, expiry));
        assertThat(trade.market().assets()).isEqualTo(Map.of("", Asset.of("", "", 1200.125, 0.2)));
        assertThat(trade.market().rates()).isEqualTo(Map.of("", RateCurve.flat(0.07)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2025-03-04",
                "20250304",
                "4-Mar-2025",
                "4-MAR-25",
                "04Mar2025",
                "04.03.2025",
                "2025/3/4",
                "March~4,~2025",
                "4~March~2025",
                "2025-03-04~00:00:00",
                "2025-03-04T00:00:00.000Z",
                "2025-03-04T00:00:00+05:30"
            })
    void everySpellingOfADateIsThatDate(String date) {
        assertThat(product("expiry=" + date).timeline().expiry()).isEqualTo(Time.of(LocalDate.of(2025, 3, 4)));
    }

    @Test
    void anOpenDateOrderIsSettledByTheFileOrTheOptionAndOtherwiseRefused() {
        Time june = Time.of(LocalDate.of(2025, 6, 3));
        ReadOptions dayFirst = DATED.withDateOrder(DateOrder.DMY);
        assertThat(message(row("expiry=3/6/2025"))).contains("'3/6/2025'", "ambiguous", "withDateOrder");
        assertThat(product("expiry=3/6/2025 trade_date=19/12/2024").timeline().expiry())
                .isEqualTo(june);
        assertThat(trade(row("expiry=3/6/2025", dayFirst)).product().timeline().expiry())
                .isEqualTo(june);
        assertThat(message(row("expiry=3/6/2025 trade_date=12/19/2024", dayFirst)))
                .contains("contradicts");
        assertThat(message(row("expiry=3/6/2025 a=12/19/2024 b=19/12/2024"))).contains("has both");
    }

    @Test
    void aLoneMarkBeforeThreeDigitsIsRefusedUnlessTheFileSettlesIt() {
        String header = "product;option_type;strike;expiry;spot;rate;volatility\n";
        assertThat(message(rows(header + "european;call;1.500;1;1500;5%;20%").get(0)))
                .contains("strike", "ambiguous");
        assertThat(content(rows(header + "european;call;1.500;1,5;1500;5%;20%")))
                .isEqualTo(content(rows(header + "european;call;1,500;1.5;1500;5%;20%")));
    }

    @Test
    void aShiftedRowIsRefusedEvenIfItsLastCellIsBlank() {
        List<BookRow> rows = rows(CLEAN + "x,european,call,1,200,1,0.2,0.2,0.2,\n");
        assertThat(message(rows.get(2))).contains("line 4", "10 cells");
        assertThat(rows.get(1).trade()).isPresent();
    }

    @Test
    void anOpenQuoteDoesNotSwallowRowsUnnoticed() {
        assertThatThrownBy(() -> rows(CLEAN.replace("-12300", "\"-12300")))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("line 2", "quote");
    }

    @Test
    void anOpenQuoteIsFoundBelowBlankLinesAndCellsOfSeveralLines() {
        String text = CLEAN.replace("Société Générale", "\"two\r\nlines\"").replace("#2", "\n\n\"#2");
        assertThatThrownBy(() -> rows(text)).hasMessageContainingAll("line 6", "quote");
        assertThatThrownBy(() -> rows(text.replace("\n\n\"#2", "\"#2"))).hasMessageContainingAll("line 4", "quote");
    }

    /** However few they are, and however far down the file. */
    @ParameterizedTest
    @ValueSource(strings = {"Große", "Crédit à terme", "Ærø", "Año", "€ Œuvre", "L\u2019Oréal", "Þór"})
    void westernEuropeanLettersFromWindowsAreKept(String id) {
        String text = HEADER + "plain,european,put,99,1,100,0.01,0.35,1\n".repeat(500) + id
                + ",european,put,99,1,100,0.01,0.35,12\u00A0300\n";
        Trade last = trade(rows(bytes("book.csv", text.getBytes(Charset.forName("windows-1252"))))
                .get(500));
        assertThat(last.id()).isEqualTo(id);
        assertThat(last.quantity()).isEqualTo(12300);
    }

    @Test
    void whatIsNoBookIsRefusedByName() {
        assertThatThrownBy(() -> rows("")).hasMessageContaining("book.csv is empty");
        assertThatThrownBy(() -> rows("a,b\n1,2")).hasMessageContaining("no column product");
        assertThatThrownBy(() -> rows("PK\3\4 cut short")).isInstanceOf(InputException.class);
        assertThatThrownBy(() -> rows("ARROW1\0\0 cut short")).isInstanceOf(InputException.class);
        assertThatThrownBy(() -> rows(HEADER + ",".repeat(20_000))).hasMessageContaining("16384 cells");
        assertThatThrownBy(() -> rows(TableSource.of(Path.of("none.csv")))).hasMessageContaining("does not exist");
        assertThatThrownBy(() -> row("expiry=2025-06-03", ReadOptions.DEFAULT))
                .hasMessageContainingAll("line 2", "withDate");
        assertThat(rows(HEADER)).isEmpty();
    }

    @Test
    void theLocaleMovesNothing() {
        List<Object> expected = content(rows(CLEAN));
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag("tr-TR"));
        try {
            assertThat(content(rows(CLEAN.replace(HEADER, HEADER.toUpperCase(Locale.ROOT)))))
                    .isEqualTo(expected);
        } finally {
            Locale.setDefault(before);
        }
    }

    @Test
    void aMessageQuotesNoControlCharacter() {
        assertThat(message(row("strike=\u001B[2J"))).contains("'?[2J'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Tuesday, March 4, 2025", "Tue, 04 Mar 2025 00:00:00 GMT", "Tue 04.03.2025"})
    void aDateMayStartWithItsWeekday(String date) {
        assertThat(TypedDate.parse(date, ReadOptions.DEFAULT)).isEqualTo(LocalDate.of(2025, 3, 4));
    }
}
