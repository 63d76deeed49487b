package dev.isopath.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FootprintTest {
    /** Reads a book, and prints how many of its rows are trades. */
    static final class CountTrades {
        public static void main(String[] arguments) {
            ReadOptions options = ReadOptions.on(LocalDate.of(2025, 1, 2));
            int trades = 0;
            try (Book book = Book.open(TableSource.of(Path.of(arguments[0])), MarketData.none(options), options)) {
                for (BookRow row : book) trades += row.trade().isPresent() ? 1 : 0;
            }
            System.out.print(trades);
        }
    }

    /** The libraries that are slow to load are taken off the class path, so that touching one would fail. */
    @Test
    void aLargeCsvBookIsReadInASmallHeapWithoutArrowWorkbooksOrCalendars(@TempDir Path folder) throws Exception {
        Path book = folder.resolve("book.csv");
        try (Writer out = Files.newBufferedWriter(book)) {
            out.write("product,option_type,strike,expiry,spot,rate,volatility,fixings\n");
            for (int i = 0; i < 100_000; i++)
                out.write("asian,call," + i + "," + (1 + i % 365) + "D,100,0.05,0.2,daily\n");
        }
        String classPath = Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(entry -> !entry.matches(".*(arrow-|poi-|excel-|strata-).*\\.jar"))
                .collect(Collectors.joining(File.pathSeparator));
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Path output = folder.resolve("output");
        Process run = new ProcessBuilder(
                        java, "-Xmx32m", "-cp", classPath, CountTrades.class.getName(), book.toString())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        assertThat(run.waitFor()).as(Files.readString(output)).isZero();
        assertThat(Files.readString(output)).endsWith("100000");
    }
}
