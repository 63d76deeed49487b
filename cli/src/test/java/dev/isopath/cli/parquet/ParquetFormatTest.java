package dev.isopath.cli.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import blue.strategic.parquet.ParquetWriter;
import dev.isopath.api.Book;
import dev.isopath.api.InputException;
import dev.isopath.api.MarketData;
import dev.isopath.api.ReadOptions;
import dev.isopath.api.TableSource;
import dev.isopath.pricing.Trade;
import dev.isopath.pricing.market.Asset;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetFormatTest {
    private static final ReadOptions OPTIONS = ReadOptions.on(LocalDate.of(2025, 1, 2));

    private static final String PYARROW_BOOKS = """
            import datetime, decimal, sys
            import pyarrow as pa, pyarrow.feather as feather, pyarrow.parquet as parquet
            day = datetime.date
            table = pa.table({
                "product": pa.array(["asian"] * 3).dictionary_encode(),
                "option_type": pa.array(["put"] * 3, pa.large_string()),
                "basket": ["sum"] * 3,
                "strike": [decimal.Decimal("1.125")] * 3,
                "spot": [[1.125, 2.5]] * 3,
                "volatility": pa.array([[0.2, 0.3]] * 3, pa.large_list(pa.float32())),
                "dividend_yield": [[None, 0.01]] * 3,
                "rate": pa.array([0] * 3, pa.int8()),
                "correlation": [0.5] * 3,
                "quantity": pa.array([None] * 3, pa.float64()),
                "fixings": [[day(2025, 3, 3), day(2025, 6, 3)]] * 3,
                "expiry": pa.array([datetime.datetime(2025, 6, 3)] * 3, pa.timestamp("ns")),
                "payment_date": [day(2025, 6, 5)] * 3,
            })
            for codec in ["none", "snappy", "gzip", "zstd", "lz4"]:
                parquet.write_table(table, f"{sys.argv[1]}/{codec}.parquet", compression=codec, row_group_size=2)
            parquet.write_table(table, f"{sys.argv[1]}/int96.parquet", use_deprecated_int96_timestamps=True)
            parquet.write_table(table, f"{sys.argv[1]}/v2.parquet", data_page_version="2.0")
            for codec in ["uncompressed", "zstd", "lz4"]:
                feather.write_feather(table, f"{sys.argv[1]}/{codec}.arrow", compression=codec, chunksize=2)
            with pa.ipc.new_stream(f"{sys.argv[1]}/book.arrows", table.schema) as stream:
                stream.write_table(table, max_chunksize=2)
            """;

    private static List<Object> trades(Path file) {
        List<Object> trades = new ArrayList<>();
        try (Book book = Book.open(TableSource.of(file), MarketData.none(OPTIONS), OPTIONS)) {
            book.forEach(row -> {
                assertThat(row.failure()).isEmpty();
                Trade trade = row.trade().orElseThrow();
                trades.add(List.of(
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
        var schema = MessageTypeParser.parseMessageType(
                "message assets { required binary underlying (STRING); required double spot; optional double vol; }");
        try (ParquetWriter<String> writer =
                ParquetWriter.writeFile(schema, folder.resolve("assets.parquet").toFile(), (name, cells) -> {
                    cells.write("underlying", name);
                    cells.write("spot", 1.125);
                })) {
            writer.write("A");
        }
        assertThat(MarketData.read(folder, OPTIONS).market().assets()).isEqualTo(Map.of("A", Asset.of("A", "", 1.125)));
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
    void whatPyarrowWritesGivesTheSameTradesAsText(@TempDir Path folder, @TempDir Path written) throws Exception {
        String python = System.getenv("ISOPATH_PYTHON");
        assumeTrue(python != null, "ISOPATH_PYTHON names no Python with pyarrow");
        Process run = new ProcessBuilder(python, "-c", PYARROW_BOOKS, written.toString())
                .inheritIO()
                .start();
        assertThat(run.waitFor()).isZero();
        String text =
                "product,option_type,basket,strike,spot,vol,dividend_yield,rate,correlation,fixings,expiry,payment_date\n"
                        + "asian,put,sum,1.125,1.125;2.5,0.2;0.3,0;0.01,0,0.5,2025-03-03;2025-06-03,2025-06-03,2025-06-05\n"
                                .repeat(3);
        List<Object> expected = trades(Files.writeString(folder.resolve("book.csv"), text));
        try (Stream<Path> files = Files.list(written)) {
            assertThat(files)
                    .hasSize(11)
                    .allSatisfy(file -> assertThat(trades(file)).isEqualTo(expected));
        }
    }
}
