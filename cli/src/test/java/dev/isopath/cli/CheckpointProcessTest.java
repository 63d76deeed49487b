package dev.isopath.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class CheckpointProcessTest {
    private static final int TRADES = 1200;
    private static final int KILLED = 128 + 9;

    @TempDir
    Path folder;

    @Test
    @Timeout(300)
    void aRunKilledAtSeveralMomentsEndsWithTheBitsOfAnUnbrokenOne() throws Exception {
        Path book = Files.writeString(
                folder.resolve("book.csv"),
                IntStream.range(0, TRADES)
                        .mapToObj(i -> "asian,call," + (80 + i / 32.0) + ",1,50,100,0.05,0.2\n")
                        .collect(Collectors.joining(
                                "", "product,option_type,strike,expiry,fixings,spot,rate,volatility\n", "")));
        Path checkpoint = folder.resolve("checkpoint");
        Path journal = checkpoint.resolve("checkpoint.log");
        Path out = folder.resolve("prices.csv");
        Object[] unbroken = {"price", book, "--method", "plain", "--paths", 4096, "--format", "csv"};
        Object[] resumable = Stream.concat(Arrays.stream(unbroken), Stream.of("--checkpoint", checkpoint, "--out", out))
                .toArray();

        // While the checkpoint is being made, after its first trade, within a batch, and past the end of one.
        for (int finished : new int[] {0, 1, 400, 1001}) {
            Process run = Run.jar(List.of(), resumable)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            try {
                while (run.isAlive() && (!Files.exists(journal) || lines(journal) < finished)) Thread.sleep(5);
            } finally {
                run.destroyForcibly();
            }
            assertThat(run.waitFor()).isEqualTo(KILLED);
            assertThat(out).doesNotExist();
        }

        Run resumed = Run.of(Run.jar(List.of(), resumable).start());
        assertThat(resumed.status()).isZero();
        assertThat(resumed.err()).containsPattern("took 1[01]\\d\\d trades");
        assertThat(Files.readString(out)).isEqualTo(Run.of(unbroken).out());
    }

    @Test
    @Timeout(120)
    void twoRunsCannotShareACheckpoint() throws Exception {
        Object[] endless = {
            "price", Run.SAMPLE_BOOK, "--method", "plain", "--paths", "1e10", "--threads", 1, "--checkpoint", folder
        };
        Process first = Run.jar(List.of(), endless).start();
        try {
            while (first.isAlive() && !Files.exists(folder.resolve("checkpoint.json"))) Thread.sleep(5);
            assertThat(Run.of(endless).err()).contains("in use by another run");
        } finally {
            first.destroyForcibly().waitFor();
        }
    }

    private static long lines(Path journal) throws IOException {
        return Files.readString(journal).chars().filter(c -> c == '\n').count();
    }
}
