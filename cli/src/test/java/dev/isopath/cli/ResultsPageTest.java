package dev.isopath.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the examples of docs/results.md as they stand on the page. */
@Tag("full")
class ResultsPageTest {
    @Test
    void pandasPolarsAndDuckDbEachPrintTheValueByCurrency(@TempDir Path folder) throws Exception {
        for (String line : String.join("", blocks("sh")).lines().toList()) {
            Run run = Run.of(Stream.of(line.split(" "))
                    .skip(1)
                    .map(word -> word.startsWith("data/") ? Run.ROOT.resolve(word) : word)
                    .map(word -> word.toString().startsWith("prices.") ? folder.resolve(word.toString()) : word)
                    .toArray());
            assertThat(run.status()).as(run.err()).isZero();
        }
        Map<String, Double> totals = new TreeMap<>();
        Run.of("price", Run.SAMPLE_BOOK, "--greeks", "--format", "csv")
                .rows()
                .forEach(row -> totals.merge(row.get("currency"), Double.valueOf(row.get("value")), Double::sum));

        List<String> examples = blocks("python");
        assertThat(examples).map(code -> code.split("\\s", 3)[1]).containsExactly("pandas", "polars", "duckdb");
        String python = System.getenv().getOrDefault("ISOPATH_PYTHON", "python3");
        for (String code : examples) {
            Run run = Run.of(new ProcessBuilder(python, "-c", code)
                    .directory(folder.toFile())
                    .start());
            assertThat(run.err()).as(code).isEmpty();
            List<String[]> printed = run.out().lines().map(l -> l.split(" ", 2)).toList();
            assertThat(printed).map(words -> words[0]).containsExactly("EUR", "USD");
            for (String[] words : printed) {
                assertThat(Double.parseDouble(words[1])).as(code).isCloseTo(totals.get(words[0]), within(0.005));
            }
        }
    }

    private static List<String> blocks(String language) throws IOException {
        return Pattern.compile("```" + language + "\n(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(Run.ROOT.resolve("docs/results.md")))
                .results()
                .map(block -> block.group(1))
                .toList();
    }
}
