package dev.isopath.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.isopath.pricing.Settings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.Test;

class ResultTableTest {
    private static final List<String> COLUMNS = List.of(
            "product",
            "option_type",
            "strike",
            "expiry",
            "spot",
            "rate",
            "volatility",
            "basket",
            "correlation",
            "desk");
    private static final List<String> CALL =
            List.of("european", "call", "100", "1", "100", "0.05", "0.2", "", "", "north");
    private static final List<String> BAD = List.of("european", "call", "100", "1", "100", "0.05", "20", "", "", "");
    private static final List<String> BASKET =
            List.of("european", "call", "100", "1", "100;100", "0.05", "0.2;0.2", "sum", "0.5", "");

    @Test
    void aCarriedColumnNeverTakesAResultsNameOrAnothers() {
        assertThat(ResultTable.carriedNames(List.of("Price", "desk", "delta", "book_price", "desk")))
                .containsExactly("book_Price_2", "desk", "book_delta", "book_price", "book_desk");
    }

    @Test
    void anArrowBookOfManyBatchesGivesAnArrowTableRowForRow() {
        List<List<String>> rows = new ArrayList<>(Collections.nCopies(7000, BAD));
        rows.set(0, CALL);
        rows.set(6999, CALL);
        priced(rows, results -> {
            assertThat(results.getRowCount()).isEqualTo(7000);
            for (int row : new int[] {0, 6999}) {
                assertThat(((Float8Vector) results.getVector("price")).get(row)).isCloseTo(10.4505835722, within(1e-9));
                assertThat(((Float8Vector) results.getVector("delta")).get(row)).isCloseTo(0.63683065, within(1e-3));
                assertThat(results.getVector("desk").getObject(row)).hasToString("north");
            }
            assertThat(results.getVector("price").getNullCount()).isEqualTo(6998);
            assertThat(results.getVector("status").getObject(6998)).hasToString("error");
        });
    }

    @Test
    void oneBasketMakesListsOfEveryRowsMemberGreeks() {
        priced(List.of(CALL, BAD, BASKET), results -> {
            ListVector delta = (ListVector) results.getVector("delta");
            assertThat(delta.getObject(0)).hasSize(1);
            assertThat(delta.getObject(1)).isNull();
            assertThat(delta.getObject(2)).hasSize(2);
            assertThat(results.getVector("rho")).isInstanceOf(Float8Vector.class);
        });
    }

    /** Closing the allocator also proves that nothing leaked. */
    private static void priced(List<List<String>> rows, Consumer<VectorSchemaRoot> check) {
        Schema schema = new Schema(COLUMNS.stream()
                .map(name -> Field.nullable(name, ArrowType.Utf8.INSTANCE))
                .toList());
        try (BufferAllocator allocator = new RootAllocator();
                VectorSchemaRoot book = VectorSchemaRoot.create(schema, allocator)) {
            for (int r = 0; r < rows.size(); r++) {
                for (int c = 0; c < COLUMNS.size(); c++)
                    ((VarCharVector) book.getVector(c))
                            .setSafe(r, rows.get(r).get(c).getBytes(UTF_8));
            }
            book.setRowCount(rows.size());
            try (VectorSchemaRoot results = ArrowPricer.price(book, Settings.DEFAULT.withGreeks(true), allocator)) {
                check.accept(results);
            }
        }
    }
}
