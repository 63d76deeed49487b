package dev.isopath.api.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.util.ByteArrayReadableSeekableByteChannel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableWriterTest {
    private static final Layout EVERY_TYPE = Layout.of(
            "sample",
            List.of(
                    Column.text("text"),
                    Column.count("count"),
                    Column.number("number", "per year"),
                    Column.date("date"),
                    new Column("list", Column.Type.DOUBLE_LIST, "")),
            Map.of("seed", "7"));
    private static final Layout NUMBERS = new Layout(List.of(Column.count("n"), Column.number("x", "")), Map.of());

    private static void sample(TableWriter table) {
        table.addRow("Zürich, \"A\"", -3L, -0.1, LocalDate.of(2025, 3, 4), new double[] {-1.5, 2});
        table.addRow(null, null, null, null, null);
        table.addRow("b", 0L, 1e-7, LocalDate.of(1969, 12, 31), new double[] {3});
    }

    @Test
    void csvHoldsEveryTypeAndNull() throws IOException {
        assertThat(text(Format.CSV, EVERY_TYPE, TableWriterTest::sample)).isEqualTo("""
                text,count,number,date,list
                "Zürich, ""A\""",-3,-0.1,2025-03-04,"-1.5;2.0"
                ,,,,
                b,0,1.0E-7,1969-12-31,3.0
                """);
    }

    @Test
    void jsonHoldsEveryTypeAndNull() throws IOException {
        ObjectMapper json = new ObjectMapper();
        assertThat(json.readTree(text(Format.JSON, EVERY_TYPE, TableWriterTest::sample)))
                .isEqualTo(json.readTree("""
                [{"text": "Zürich, \\"A\\"", "count": -3, "number": -0.1, "date": "2025-03-04", "list": [-1.5, 2.0]},
                 {"text": null, "count": null, "number": null, "date": null, "list": null},
                 {"text": "b", "count": 0, "number": 1e-7, "date": "1969-12-31", "list": 3.0}]"""));
        assertThat(text(Format.JSON, EVERY_TYPE, table -> {})).isEqualTo("[]\n");
    }

    @ParameterizedTest
    @EnumSource(names = {"ARROW_FILE", "ARROW_STREAM"})
    void arrowHoldsEveryTypeAndNullAndTheMetadata(Format format) throws IOException {
        byte[] bytes = bytes(format, EVERY_TYPE, TableWriterTest::sample);
        assertThat(arrowRows(format, bytes))
                .containsExactly(
                        "[Zürich, \"A\", -3, -0.1, 20151, [-1.5,2.0]]",
                        "[null, null, null, null, null]",
                        "[b, 0, 1.0E-7, -1, [3.0]]");
        try (BufferAllocator allocator = new RootAllocator();
                ArrowReader reader = reader(format, bytes, allocator)) {
            assertThat(reader.getVectorSchemaRoot().getSchema().getCustomMetadata())
                    .containsEntry("isopath.seed", "7")
                    .containsEntry("isopath.unit.number", "per year")
                    .hasEntrySatisfying(
                            "isopath.version", version -> assertThat(version).matches("\\d+\\.\\d+.*"));
        }
    }

    @Test
    void aRefilledBatchLeavesNothingOfItsEarlierRows() throws IOException {
        List<String> expected = new ArrayList<>();
        byte[] bytes = bytes(Format.ARROW_STREAM, NUMBERS, table -> {
            Batch batch = new Batch(NUMBERS, 5000);
            for (int rows : new int[] {13, 5000, 8, 1}) {
                for (int r = 0; r < rows; r++) {
                    batch.longs(0)[r] = (long) rows + r;
                    batch.doubles(1)[r] = r + 0.5;
                    expected.add("[" + (rows + r) + ", " + (r + 0.5) + "]");
                }
                batch.setRows(rows);
                table.write(batch);
                table.addRow(null, 1.0);
                table.addRow(2L, null);
                expected.addAll(List.of("[null, 1.0]", "[2, null]"));
            }
        });
        assertThat(arrowRows(Format.ARROW_STREAM, bytes)).isEqualTo(expected);
    }

    @Test
    void doublesInTextReadBackToTheSameBits() throws IOException {
        double[] values = new SplittableRandom(1)
                .longs(40_000)
                .mapToDouble(Double::longBitsToDouble)
                .filter(Double::isFinite)
                .toArray();
        Consumer<TableWriter> rows = table -> Arrays.stream(values).forEach(value -> table.addRow(0L, value));
        assertThat(text(Format.CSV, NUMBERS, rows)
                        .lines()
                        .skip(1)
                        .mapToDouble(line -> Double.parseDouble(line.substring(2)))
                        .toArray())
                .isEqualTo(values);
        JsonNode json = new ObjectMapper().readTree(text(Format.JSON, NUMBERS, rows));
        assertThat(json.findValues("x").stream()
                        .mapToDouble(JsonNode::doubleValue)
                        .toArray())
                .isEqualTo(values);
    }

    @Test
    void doublesAreSpelledShortestOnEveryJdk() {
        // JDK 17's Double.toString gives 1.9999999999999998E23 and 2.82879384806159008E17.
        assertThat(Text.of(Double.parseDouble("2e23"))).isEqualTo("2.0E23");
        assertThat(Text.of(Double.parseDouble("2.82879384806159E17"))).isEqualTo("2.82879384806159E17");
    }

    @ParameterizedTest
    @ValueSource(strings = {"=cmd()", "+cmd()", "-2+3+cmd()", "@SUM(A1)", "  =1+1", "-A1", "-1-1"})
    void aFormulaStaysTextInCsvEvenAsAHeader(String formula) throws IOException {
        Layout layout = new Layout(List.of(Column.text(formula)), Map.of());
        assertThat(text(Format.CSV, layout, table -> table.addRow(formula)).lines())
                .containsExactly("'" + formula, "'" + formula);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-5", "-1.5e-3", "+2", "-5%", "-1|-2", "a=b"})
    void textThatIsASignedNumberStaysANumberInCsv(String number) throws IOException {
        Layout layout = new Layout(List.of(Column.text("t")), Map.of());
        assertThat(text(Format.CSV, layout, table -> table.addRow(number)).lines())
                .containsExactly("t", number);
    }

    @ParameterizedTest
    @EnumSource(names = {"CSV", "JSON"})
    void noTextFormatCarriesAControlCharacter(Format format) throws IOException {
        Layout layout = new Layout(List.of(Column.text("t")), Map.of());
        String text =
                text(format, layout, table -> table.addRow("a\033[2J\r" + (char) 0x9b + (char) 0x7f + (char) 0x202e));
        assertThat(text.replace("\n", "")).matches("[ -~]*").containsIgnoringCase("\\u001b[2J");
    }

    @ParameterizedTest
    @ValueSource(doubles = {Double.NaN, Double.NEGATIVE_INFINITY})
    void aNumberThatIsNotFiniteIsRefused(double bad) {
        assertThatThrownBy(() -> bytes(Format.CSV, NUMBERS, table -> table.addRow(1L, bad)))
                .isInstanceOf(ArithmeticException.class)
                .hasMessageContaining("column x");
        assertThatThrownBy(() -> bytes(
                        Format.CSV, EVERY_TYPE, table -> table.addRow(null, null, null, null, new double[] {1, bad})))
                .hasMessageContaining("column list");
    }

    private static String text(Format format, Layout layout, Consumer<TableWriter> rows) throws IOException {
        return new String(bytes(format, layout, rows), UTF_8);
    }

    private static byte[] bytes(Format format, Layout layout, Consumer<TableWriter> rows) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (TableWriter table = format.open(layout, Channels.newChannel(bytes))) {
            rows.accept(table);
            table.finish();
        }
        return bytes.toByteArray();
    }

    private static ArrowReader reader(Format format, byte[] bytes, BufferAllocator allocator) {
        return format == Format.ARROW_FILE
                ? new ArrowFileReader(new ByteArrayReadableSeekableByteChannel(bytes), allocator)
                : new ArrowStreamReader(new ByteArrayInputStream(bytes), allocator);
    }

    private static List<String> arrowRows(Format format, byte[] bytes) throws IOException {
        List<String> rows = new ArrayList<>();
        try (BufferAllocator allocator = new RootAllocator();
                ArrowReader reader = reader(format, bytes, allocator)) {
            VectorSchemaRoot table = reader.getVectorSchemaRoot();
            while (reader.loadNextBatch()) {
                IntStream.range(0, table.getRowCount())
                        .forEach(r -> rows.add(table.getFieldVectors().stream()
                                .map(vector -> vector.getObject(r))
                                .toList()
                                .toString()));
            }
        }
        return rows;
    }
}
