package dev.isopath.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** One book, as real tools save it. */
class SavedFilesTest {
    private static final Path SAVED = Run.ROOT.resolve("data/cases/saved");

    static List<Path> same() throws IOException {
        try (Stream<Path> files = Files.list(SAVED.resolve("same"))) {
            return files.sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("same")
    void itGivesTheValuesOfTheCleanFile(Path file) {
        assertThat(values(file)).hasSize(3).isEqualTo(values(SAVED.resolve("clean.csv")));
    }

    @Test
    void aUuidIsSpelledAsUsual() {
        assertThat(price(SAVED.resolve("same/uuid-ids.parquet")).get(0))
                .containsEntry("id", "80000000-0000-0000-0000-000000000080");
    }

    @Test
    void theZeroSavedWithAnUncalculatedFormulaIsRefused() {
        assertThat(price(SAVED.resolve("same-or-refused/formula-never-calculated.xlsx")))
                .hasSize(3)
                .allSatisfy(row -> assertThat(row.get("message"))
                        .contains("formula-never-calculated.xlsx", "dividend_yield", "was never calculated"));
    }

    private static List<List<String>> values(Path file) {
        return price(file).stream()
                .map(row -> Stream.of("status", "price", "quantity", "value", "client")
                        .map(row::get)
                        .toList())
                .toList();
    }

    private static List<Map<String, String>> price(Path file) {
        return Run.of("price", file, "--date", "2025-01-02", "--format", "csv").rows();
    }
}
