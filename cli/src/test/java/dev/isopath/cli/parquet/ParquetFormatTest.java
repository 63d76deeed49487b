package dev.isopath.cli.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.isopath.api.Book;
import dev.isopath.api.InputException;
import dev.isopath.api.MarketData;
import dev.isopath.api.ReadOptions;
import dev.isopath.api.TableSource;
import dev.isopath.api.output.Column;
import dev.isopath.api.output.Layout;
import dev.isopath.api.output.TableWriter;
import dev.isopath.cli.output.Destination;
import dev.isopath.cli.output.FileFormat;
import dev.isopath.pricing.Trade;
import dev.isopath.pricing.market.Asset;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParquetFormatTest {
    private static final ReadOptions OPTIONS = ReadOptions.on(LocalDate.of(2025, 1, 2));

    private static final Path ROOT = Path.of(System.getProperty("isopath.root"));
    private static final Path PARTS = ROOT.resolve("data/cases/saved/same/parts.parquet");

    private static List<Object> trades(Path file) {
        List<Object> trades = new ArrayList<>();
        try (Book book = Book.open(TableSource.of(file), MarketData.none(OPTIONS), OPTIONS)) {
            book.forEach(row -> {
                assertThat(row.failure()).isEmpty();
                Trade trade = row.trade().orElseThrow();
                trades.add(List.of(
                        trade.id(),
                        trade.product(),
                        trade.quantity(),
                        trade.market().assets(),
                        trade.market().rates()));
            });
        }
        return trades;
    }

    @Test
    void aMarketFolderMayHoldParquet(@TempDir Path folder) throws IOException {
        writeAsset(folder.resolve("assets.parquet"));
        assertThat(MarketData.read(folder, OPTIONS).market().assets()).isEqualTo(Map.of("A", Asset.of("A", "", 1.125)));
    }

    @Test
    void aMarketsTableMayBeAFolderWhoseSubfoldersGiveAColumn(@TempDir Path folder) throws IOException {
        writeAsset(folder.resolve("assets.parquet/currency=%45UR/part-0.parquet"));
        assertThat(MarketData.read(folder, OPTIONS).market().assets())
                .isEqualTo(Map.of("A", Asset.of("A", "EUR", 1.125)));
    }

    private static void writeAsset(Path file) throws IOException {
        Files.createDirectories(file.getParent());
        Layout layout = new Layout(List.of(Column.text("underlying"), Column.number("spot", "")), Map.of());
        try (Destination out = Destination.file(file, List.of());
                TableWriter table = out.table(FileFormat.PARQUET, layout)) {
            table.addRow("A", 1.125);
            table.finish();
            out.commit();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "_delta_log/0.json, may not be the current table",
        "_temporary/0, may not be the current table",
        "notes.txt, notes.txt is not Parquet or Arrow",
        "old/part-0.parquet, old is not Parquet or Arrow"
    })
    void aFolderThatIsNotJustPartsIsRefused(String other, String cause, @TempDir Path folder) throws IOException {
        Files.copy(PARTS.resolve("part-00000.snappy.parquet"), folder.resolve("a.parquet"));
        Files.createDirectories(folder.resolve(other).getParent());
        Files.writeString(folder.resolve(other), "text");
        assertThatThrownBy(() -> trades(folder))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void partsOfDifferentTablesAreRefused(@TempDir Path folder) throws IOException {
        Files.copy(PARTS.resolve("part-00000.snappy.parquet"), folder.resolve("a.parquet"));
        writeAsset(folder.resolve("b.parquet"));
        assertThatThrownBy(() -> trades(folder)).hasMessageContaining("b.parquet has other columns");
    }

    @Test
    void aFileThatIsCutShortIsRefusedByName(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("book.parquet"), "PAR1 and no footer");
        assertThatThrownBy(() -> trades(file))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("book.parquet");
    }

    @Test
    @Tag("full")
    void whatPythonsLibrariesWriteGivesTheSameTradesAsText(@TempDir Path folder) throws Exception {
        String python = System.getenv("ISOPATH_PYTHON");
        assumeTrue(python != null, "ISOPATH_PYTHON names no Python with pyarrow, Polars, DuckDB, pandas and openpyxl");
        String script = ROOT.resolve("cli/src/test/python/write_books.py").toString();
        Process run = new ProcessBuilder(python, script, folder.toString())
                .redirectErrorStream(true)
                .start();
        String printed = new String(run.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(run.waitFor()).as(printed).isZero();
        List<Object> expected = trades(folder.resolve("clean.csv"));
        assertThat(expected).hasSize(3);
        try (Stream<Path> files = Files.list(folder.resolve("same"))) {
            assertThat(files)
                    .hasSizeGreaterThan(100)
                    .allSatisfy(file -> assertThat(trades(file)).isEqualTo(expected));
        }
    }
}
