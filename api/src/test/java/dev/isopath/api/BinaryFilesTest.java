package dev.isopath.api;

import static dev.isopath.api.Inputs.ROOT;
import static dev.isopath.api.Inputs.bytes;
import static dev.isopath.api.Inputs.content;
import static dev.isopath.api.Inputs.row;
import static dev.isopath.api.Inputs.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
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
import org.junit.jupiter.api.Test;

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

    @Test
    void anArrowFileThatIsCutShortAnywhereIsRefused() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (RootAllocator memory = new RootAllocator();
                VectorSchemaRoot table = table(memory);
                ArrowWriter writer = new ArrowFileWriter(table, null, Channels.newChannel(out))) {
            writer.writeBatch();
        }
        for (int length = 8; length < out.size(); length += 7) {
            TableSource cut = bytes("book.arrow", Arrays.copyOf(out.toByteArray(), length));
            assertThatThrownBy(() -> rows(cut))
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining("book.arrow");
        }
    }

    /** JDK 17 spells this float 2.15000013E9, and JDK 19 and later 2.15E9. */
    @Test
    void aFloatIsItsShortestDecimalOnEveryJdk() {
        try (RootAllocator memory = new RootAllocator();
                VectorSchemaRoot table = table(memory);
                Float4Vector quantity = new Float4Vector("qty", memory)) {
            quantity.setSafe(0, Float.parseFloat("2.15e9"));
            quantity.setValueCount(1);
            BookRow row = rows(TableSource.of(table.addVector(0, quantity))).get(0);
            assertThat(Inputs.trade(row).quantity()).isEqualTo(2.15e9);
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
