package dev.isopath.cli;

import static java.lang.Double.parseDouble;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.isopath.api.Book;
import dev.isopath.api.BookPricer;
import dev.isopath.api.Checkpoint;
import dev.isopath.api.MarketData;
import dev.isopath.api.ReadOptions;
import dev.isopath.api.TableSource;
import dev.isopath.api.output.Release;
import dev.isopath.api.spi.Records;
import dev.isopath.cli.parquet.ParquetFormat;
import dev.isopath.pricing.Monitor;
import dev.isopath.pricing.Pricer;
import dev.isopath.pricing.Settings;
import dev.isopath.pricing.Total;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What release 0.1.0 stored still opens. No assertion depends on the Monte Carlo bits of this release. */
class ReleasedFilesTest {
    private static final Path RELEASED = Run.ROOT.resolve("cli/src/test/resources/released/0.1.0");
    private static final Path INPUTS = RELEASED.resolve("inputs");
    private static final LocalDate DATE = LocalDate.of(2025, 6, 30);
    private static final String REMARK = "priced by release 0.1.0";

    @TempDir
    Path folder;

    private Path copy(Path from, String name) throws IOException {
        Path to = Files.createDirectory(folder.resolve(name));
        try (Stream<Path> files = Files.list(from)) {
            for (Path file : files.toList()) Files.write(to.resolve(file.getFileName()), Files.readAllBytes(file));
        }
        return to;
    }

    /** The desk's checkpoint, as if its run had been killed with just these rows finished, in this order. */
    private Path checkpointWith(String name, int... rows) throws IOException {
        Path checkpoint = copy(RELEASED.resolve("checkpoint"), name);
        Path journal = checkpoint.resolve("checkpoint.log");
        List<String> lines = Files.readAllLines(journal);
        StringBuilder kept = new StringBuilder();
        for (int row : rows) kept.append('\n').append(lines.get(row));
        Files.writeString(journal, kept + "\n" + lines.get(4).substring(0, 200));
        return checkpoint;
    }

    private static Run priceDesk(Path market, Object... more) {
        Stream<Object> usual =
                Stream.of("price", INPUTS.resolve("book.csv"), "--market", market, "--date", DATE, "--format", "csv");
        return Run.of(Stream.concat(usual, Arrays.stream(more)).toArray());
    }

    private static Run resumeDesk(Path checkpoint) {
        return priceDesk(INPUTS.resolve("market"), "--greeks", "--checkpoint", checkpoint);
    }

    private static List<Map<String, String>> releasedPrices() throws IOException {
        return new Run(0, Files.readString(RELEASED.resolve("prices.csv")), "").rows();
    }

    private static void assertKept(Map<String, String> row, Map<String, String> released) {
        Map<String, String> expected = new HashMap<>(released);
        assertThat(row.get("message")).startsWith(expected.remove("message")).containsOnlyOnce(REMARK);
        assertThat(row).containsAllEntriesOf(expected);
    }

    @Test
    void aFinishedCheckpointGivesEveryCellOfItsReleasesResults() throws IOException {
        Path checkpoint = copy(RELEASED.resolve("checkpoint"), "checkpoint");
        Run run = resumeDesk(checkpoint);
        assertThat(run.status()).as(run.err()).isZero();
        assertThat(run.err()).contains("took 10 trades", REMARK);
        List<Map<String, String>> released = releasedPrices();
        assertThat(run.rows()).hasSameSizeAs(released).hasSize(10);
        for (int row = 0; row < released.size(); row++) assertKept(run.rows().get(row), released.get(row));
        for (String file : List.of("checkpoint.json", "checkpoint.log")) {
            assertThat(checkpoint.resolve(file))
                    .hasSameBinaryContentAs(RELEASED.resolve("checkpoint").resolve(file));
        }
    }

    @Test
    void aPartlyFinishedCheckpointKeepsItsRowsAndThisReleasePricesTheRest() throws IOException {
        Path checkpoint = checkpointWith("checkpoint", 9, 7, 2, 6, 1, 5);
        Run run = resumeDesk(checkpoint);
        assertThat(run.status()).as(run.err()).isZero();
        assertThat(run.err()).contains("took 6 trades");
        List<Map<String, String>> released = releasedPrices();
        for (int row : new int[] {1, 2, 5, 6, 7, 9}) assertKept(run.rows().get(row - 1), released.get(row - 1));

        List<String> lines = Files.readAllLines(INPUTS.resolve("book.csv"));
        // With the basket of row 5, so that the Greeks have the same shape.
        Path rest = Files.write(
                folder.resolve("rest.csv"),
                Stream.of(0, 3, 4, 8, 10, 5).map(lines::get).toList());
        Run fresh = Run.of(
                "price", rest, "--market", INPUTS.resolve("market"), "--date", DATE, "--greeks", "--format", "csv");
        assertThat(Stream.of(3, 4, 8, 10).map(row -> run.rows().get(row - 1)))
                .isEqualTo(fresh.rows().subList(0, 4));

        Run again = resumeDesk(checkpoint);
        assertThat(again.out()).isEqualTo(run.out());
        assertThat(again.err()).contains("took 6 trades", "took 4 trades");
    }

    @Test
    void theErrorOfAMixedTotalIsTheSumOfEachReleasesOwn() throws IOException {
        // In dollars, release 0.1.0 keeps the short touch and the digital, and this release prices the long Asian.
        Path checkpoint = checkpointWith("checkpoint", 1, 2, 3, 4, 5, 6, 7, 9, 10);
        List<Map<String, String>> rows = resumeDesk(checkpoint).rows();
        Map<String, String> asian = rows.get(7);
        assertThat(asian.get("message")).doesNotContain("priced by");
        double asianError = 5e6 * parseDouble(asian.get("standard_error"));
        double touchError = 16.843498873825226;

        ReadOptions options = ReadOptions.on(DATE);
        Settings settings = Settings.DEFAULT.withGreeks(true);
        MarketData market = MarketData.read(INPUTS.resolve("market"), options);
        try (Pricer pricer = Pricer.create();
                Book book = Book.open(TableSource.of(INPUTS.resolve("book.csv")), market, options);
                Checkpoint kept = Checkpoint.open(checkpoint, book, settings)) {
            Total dollars = BookPricer.price(
                            book, kept.around(BookPricer.Backend.of(pricer, settings)), Monitor.NONE, row -> {})
                    .get(1);
            assertThat(kept.restoredByRelease()).isEqualTo(Map.of("0.1.0", 9L, Release.version(), 1L));
            assertThat(dollars.trades()).isEqualTo(3);
            assertThat(dollars.value())
                    .isCloseTo(parseDouble(asian.get("value")) - 70870.53346063619 + 33679.499435956284, within(1e-9));
            assertThat(dollars.standardError()).isCloseTo(touchError + asianError, within(1e-7));
        }
    }

    @Test
    void anotherMarketOrSettingIsStillRefused() throws IOException {
        Path checkpoint = copy(RELEASED.resolve("checkpoint"), "checkpoint");
        Path market = copy(INPUTS.resolve("market"), "market");
        Files.writeString(
                market.resolve("assets.csv"),
                Files.readString(market.resolve("assets.csv")).replaceFirst("(ALDER,EUR,)", "$11"));
        Run run = priceDesk(market, "--seed", 2, "--checkpoint", checkpoint);
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err())
                .contains("is not of this run: the market's assets changed; greeks was true and is now false;"
                        + " seed was 1 and is now 2. Run");
    }

    /** A table's checksum is of its cells as they are read, so a reader that spells one differently fails here. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            checkpoint-of-workbook | 10 | desk.xlsx --market desk.xlsx --date 2025-06-30 --paths 2048
            checkpoint-of-parquet  |  3 | book.parquet --date 2025-01-02
            checkpoint-of-options  |  2 | semicolons.csv --date 2025-06-30 --date-order dmy --model gbm \
                --method plain --seed 7 --tolerance 10bp --max-paths 100000 --repair-correlation
            """)
    void checkpointsOfEachKindOfFileAndOfEveryOptionResume(String name, int trades, String arguments)
            throws IOException {
        List<Object> line = new ArrayList<>(List.of("price", "--checkpoint", copy(RELEASED.resolve(name), name)));
        for (String word : arguments.split(" +", -1)) {
            line.add(Files.exists(INPUTS.resolve(word)) ? INPUTS.resolve(word) : word);
        }
        Run run = Run.of(line.toArray());
        assertThat(run.status()).as(run.err()).isZero();
        assertThat(run.out().lines().filter(row -> row.contains(REMARK))).hasSize(trades);
    }

    @Test
    void theStoredResultsHaveTheColumnsOfTodaysAndBothFormatsHoldTheSameCells() throws IOException {
        List<Map<String, String>> csv = releasedPrices();
        Run today = priceDesk(INPUTS.resolve("market"), "--greeks", "--paths", 512);
        assertThat(today.rows().get(0).keySet()).containsSubsequence(csv.get(0).keySet());

        List<List<Object>> parquet = new ArrayList<>();
        try (Records records = new ParquetFormat().open(RELEASED.resolve("prices.parquet"))) {
            for (var row = records.next(); row != null; row = records.next()) parquet.add(new ArrayList<>(row));
        }
        assertThat(parquet.get(0)).isEqualTo(List.copyOf(csv.get(0).keySet()));
        assertThat(parquet).hasSize(csv.size() + 1);
        for (int row = 0; row < csv.size(); row++) {
            List<String> texts = List.copyOf(csv.get(row).values());
            for (int column = 0; column < texts.size(); column++) {
                assertSameCell(parquet.get(row + 1).get(column), texts.get(column));
            }
        }
    }

    private static void assertSameCell(Object typed, String text) {
        if (typed instanceof List<?> members) {
            assertThat(members)
                    .isEqualTo(Arrays.stream(text.split(";", -1))
                            .map(Double::valueOf)
                            .toList());
        } else if (typed instanceof Number number) {
            assertThat(number.doubleValue()).isEqualTo(parseDouble(text));
        } else if (typed instanceof byte[] bytes) {
            assertThat(bytes).asString(UTF_8).isEqualTo(text);
        } else {
            assertThat(typed == null ? "" : typed).isEqualTo(text);
        }
    }

    /** The references are exact. The stored Heston fit misses the quotes near them by up to 0.22%, on a vega of 42. */
    @ParameterizedTest
    @CsvSource({"local-vol, 0.005", "heston, 0.1"})
    void theCalibratedMarketPricesTheSmilesEuropeans(String model, double misfit) throws IOException {
        Path book = Files.write(
                folder.resolve("book.csv"),
                Files.readAllLines(INPUTS.resolve("smile-book.csv")).subList(0, 4));
        Run run = Run.of(
                "price",
                book,
                "--market",
                RELEASED.resolve("calibrated"),
                "--date",
                "2025-01-02",
                "--model",
                model,
                "--format",
                "csv");
        assertThat(run.status()).as(run.err()).isZero();
        assertThat(run.rows())
                .hasSize(3)
                .allSatisfy(row -> assertThat(parseDouble(row.get("price")))
                        .isCloseTo(
                                parseDouble(row.get("reference_price")),
                                within(misfit + 5 * parseDouble(row.get("standard_error")))));
    }
}
