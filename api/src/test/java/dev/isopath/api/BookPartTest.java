package dev.isopath.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isopath.pricing.Trade;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BookPartTest {
    private static final ReadOptions OPTIONS = ReadOptions.on(LocalDate.of(2025, 1, 2));
    private static final MarketData NONE = MarketData.none(OPTIONS);

    @TempDir
    Path folder;

    private static List<List<Object>> read(Book book) {
        List<List<Object>> rows = new ArrayList<>();
        try (book) {
            for (BookRow row : book) {
                rows.add(List.of(
                        row.number(),
                        row.id(),
                        row.location(),
                        row.trade().map(Trade::product),
                        row.failure(),
                        row.carried()));
            }
        }
        return rows;
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 100})
    void partsAreReadWithTheHabitsThatOnlyOtherRowsShow(int rows) throws IOException {
        // Alone, the first row's strike and expiry could each be read in two ways.
        Path file = Files.writeString(folder.resolve("book.csv"), """
                Nightly book

                product;option_type;strike;expiry;spot;rate;volatility;;desk
                european;call;1.234;03/06/2025;1200;5%;20%;;rates
                european;put;oops;25/06/2025;1200;5%;20%;;

                european;put;1200,5;1;1200;5%;20%;note;
                """);
        List<List<Object>> inParts = new ArrayList<>();
        try (Book book = Book.open(TableSource.of(file), NONE, OPTIONS)) {
            book.parts(rows).forEachRemaining(part -> inParts.addAll(read(part.open(NONE, OPTIONS))));
        }
        assertThat(inParts).hasSize(3).isEqualTo(read(Book.open(TableSource.of(file), NONE, OPTIONS)));
        assertThat(inParts.get(0).get(3).toString()).contains("1234", "2025-06-03");
    }

    @Test
    void partsThatWereNeverOneTableShareTheirHabits() {
        List<String> columns = List.of("product", "option_type", "strike", "expiry", "spot", "rate", "volatility");
        BookPart first = BookPart.of(
                "book", columns, 1, List.of(List.of("european", "call", 100, "03/06/2025", 100, 0.05, 0.2)));
        BookPart second = BookPart.of(
                "book", columns, 2, List.of(List.of("european", "call", 100, "06/25/2025", 100, 0.05, 0.2)));
        BookPart habits =
                BookPart.habitsOf(List.of(BookPart.habitsOf(List.of(first)), BookPart.habitsOf(List.of(second))));
        assertThat(read(first.open(NONE, OPTIONS)).get(0).get(3)).isEqualTo(Optional.empty());
        assertThat(read(first.readLike(habits).open(NONE, OPTIONS))
                        .get(0)
                        .get(3)
                        .toString())
                .contains("2025-03-06");
    }

    @Test
    void aCopyOfAMarketReadsAsTheMarketDoes() {
        Path market = Path.of(System.getProperty("isopath.root"), "data/cases/live/market");
        assertThat(MarketCopy.of(market, OPTIONS).read(OPTIONS).market().assets())
                .isNotEmpty()
                .isEqualTo(MarketData.read(market, OPTIONS).market().assets());
    }
}
