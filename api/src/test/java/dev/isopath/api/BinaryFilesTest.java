package dev.isopath.api;

import static dev.isopath.api.Inputs.ROOT;
import static dev.isopath.api.Inputs.bytes;
import static dev.isopath.api.Inputs.content;
import static dev.isopath.api.Inputs.message;
import static dev.isopath.api.Inputs.row;
import static dev.isopath.api.Inputs.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float4Vector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowFileWriter;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.ipc.ArrowWriter;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BinaryFilesTest {
    private static final LocalDate EXPIRY = LocalDate.of(2025, 6, 3);

    @Test
    void theDeskIsTheSameFromItsWorkbookAsFromItsTextFiles() {
        ReadOptions options = ReadOptions.on(LocalDate.of(2025, 6, 30));
        Path desk = ROOT.resolve("data/desk");
        Path workbook = desk.resolve("desk.xlsx");
        List<BookRow> fromText = rows(
                TableSource.of(desk.resolve("book.csv")), MarketData.read(desk.resolve("market"), options), options);
        assertThat(fromText).hasSize(10);
        assertThat(content(rows(TableSource.of(workbook), MarketData.read(workbook, options), options)))
                .isEqualTo(content(fromText));
    }

    @Test
    void aWorkbooksDatesAndPercentagesAreReadAsTheyAreShown() throws IOException {
        TableSource workbook = workbook(sheet -> {
            sheet.value(3, 6, 3.5);
            sheet.style(3, 6).format("0%").set();
        });
        assertThat(content(rows(workbook)))
                .isEqualTo(content(List.of(row("expiry=2025-06-03 spot=1.125 volatility=350%"))));
    }

    @Test
    void aFormulaThatWasNeverCalculatedIsNoBlank() throws IOException {
        TableSource workbook = workbook(sheet -> {
            sheet.value(3, 6, 0.2);
            sheet.value(2, 7, "quantity");
            sheet.formula(3, 7, "2*50");
        });
        assertThat(message(rows(workbook).get(0))).contains("sheet 'Options', row 4, column quantity", "formula");
    }

    private static TableSource workbook(Consumer<Worksheet> finish) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (Workbook workbook = new Workbook(out, "test", "1.0")) {
            workbook.newWorksheet("Notes").value(0, 0, "Read me first");
            Worksheet sheet = workbook.newWorksheet("Options");
            sheet.value(0, 0, "Positions at the close");
            List<String> header = List.of("product", "option_type", "strike", "expiry", "spot", "rate", "volatility");
            for (int i = 0; i < header.size(); i++) sheet.value(2, i, header.get(i));
            sheet.value(3, 0, "european");
            sheet.value(3, 1, "call");
            sheet.value(3, 2, 100);
            sheet.value(3, 3, EXPIRY);
            sheet.style(3, 3).format("[$-409]d\\-mmm\\-yy;@").set();
            sheet.value(3, 4, 1.125);
            sheet.style(3, 4).format("0.000 \"a day\";[Red]0.000").set();
            sheet.value(3, 5, "0,05");
            finish.accept(sheet);
        }
        return bytes("book.xlsx", out.toByteArray());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aWorkbookThatUnpacksOutOfAllProportionIsRefused(boolean understatesItsSize) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(out)) {
            zip.putNextEntry(new ZipEntry("xl/workbook.xml"));
            for (int megabyte = 0; megabyte < 20; megabyte++) zip.write(new byte[1 << 20]);
        }
        byte[] archive = out.toByteArray();
        if (understatesItsSize) {
            int directory = new String(archive, StandardCharsets.ISO_8859_1).lastIndexOf("PK\1\2");
            ByteBuffer.wrap(archive).order(ByteOrder.LITTLE_ENDIAN).putInt(directory + 24, 100);
        }
        assertThatThrownBy(() -> rows(bytes("book.xlsx", archive)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("unpacks to more than the limit");
    }

    @Test
    void arrowGivesTheSameTradesInMemoryAsAFileAndAsAStream() throws IOException {
        try (RootAllocator memory = new RootAllocator();
                VectorSchemaRoot table = table(memory)) {
            BookRow expected = row("id=a expiry=2025-06-03 spot=1.125");
            assertThat(content(rows(TableSource.of(table)))).isEqualTo(content(List.of(expected)));
            for (boolean file : new boolean[] {true, false}) {
                ByteArrayOutputStream out = new ByteArrayOutputStream();
                var channel = Channels.newChannel(out);
                try (ArrowWriter writer = file
                        ? new ArrowFileWriter(table, null, channel)
                        : new ArrowStreamWriter(table, null, channel)) {
                    writer.writeBatch();
                    writer.writeBatch();
                }
                assertThat(content(rows(bytes("book", out.toByteArray()))))
                        .isEqualTo(content(List.of(expected, expected)));
            }
        }
    }

    private static VectorSchemaRoot table(RootAllocator memory) {
        List<FieldVector> columns = new ArrayList<>();
        Map.of("id", "a", "product", "european", "option_type", "call", "strike", "100", "rate", "5%")
                .forEach((name, text) -> {
                    VarCharVector column = new VarCharVector(name, memory);
                    column.setSafe(0, text.getBytes(StandardCharsets.UTF_8));
                    columns.add(column);
                });
        DateDayVector expiry = new DateDayVector("expiry", memory);
        expiry.setSafe(0, (int) EXPIRY.toEpochDay());
        Float8Vector spot = new Float8Vector("spot", memory);
        spot.setSafe(0, 1.125);
        Float4Vector volatility = new Float4Vector("volatility", memory);
        volatility.setSafe(0, 0.2f);
        Float8Vector quantity = new Float8Vector("quantity", memory);
        quantity.setNull(0);
        columns.addAll(List.of(expiry, spot, volatility, quantity));
        VectorSchemaRoot table = new VectorSchemaRoot(columns);
        table.setRowCount(1);
        return table;
    }
}
