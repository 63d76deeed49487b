package dev.isopath.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Submits the packaged jar to a Spark of its own, with a master, two workers and their two executor processes. */
@Tag("full")
@Timeout(900)
class PriceJobProcessTest {
    private static final String TWO_EXECUTORS = "local-cluster[2,1,1024]";

    @TempDir
    Path folder;

    private Process start(String name, List<Object> command, List<Object> arguments) throws IOException {
        List<String> words = Stream.concat(command.stream(), arguments.stream())
                .map(String::valueOf)
                .toList();
        ProcessBuilder builder = new ProcessBuilder(words)
                .directory(folder.toFile())
                .redirectOutput(folder.resolve(name + ".out").toFile())
                .redirectError(folder.resolve(name + ".err").toFile());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        return builder.start();
    }

    private Process command(List<Object> arguments) throws IOException {
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        return start(
                "command", List.of(java, "-jar", Books.ROOT.resolve("cli/target/isopath.jar"), "price"), arguments);
    }

    private Process submit(String master, int partitions, String splitSteps, List<Object> arguments)
            throws IOException {
        return start(
                "job",
                List.of(
                        Books.ROOT.resolve("spark/submit"),
                        "--master",
                        master,
                        "--conf",
                        "spark.scheduler.minRegisteredResourcesRatio=1",
                        "--conf",
                        "spark.cores.max=2",
                        "--conf",
                        "spark.isopath.partitions=" + partitions,
                        "--conf",
                        "spark.isopath.splitSteps=" + splitSteps,
                        Books.ROOT.resolve("spark/target/isopath-spark.jar")),
                arguments);
    }

    private static int finish(Process process) throws InterruptedException {
        try {
            return process.waitFor();
        } finally {
            stop(process);
        }
    }

    private static void stop(Process process) {
        List<ProcessHandle> started = process.descendants().toList();
        process.destroyForcibly();
        started.forEach(ProcessHandle::destroyForcibly);
    }

    private String read(String file) throws IOException {
        return new String(Files.readAllBytes(folder.resolve(file)), UTF_8);
    }

    @ParameterizedTest
    @CsvSource({"1, 1e12", "5, 1e6", "23, 1e7"})
    void twoExecutorsGiveTheBytesOfTheCommand(int partitions, String splitSteps) throws Exception {
        List<Object> arguments = List.of(
                Books.LIVE,
                "--market",
                Books.LIVE_MARKET,
                "--date",
                Books.LIVE_DATE,
                "--greeks",
                "--tolerance",
                "1e-7",
                "--max-paths",
                30_000,
                "--format",
                "csv");
        assertThat(finish(command(arguments))).isEqualTo(1);
        assertThat(finish(submit(TWO_EXECUTORS, partitions, splitSteps, arguments)))
                .isEqualTo(1);
        assertThat(read("job.out")).contains("theta_error").isEqualTo(read("command.out"));
        if (partitions > 1)
            assertThat(read("job.err"))
                    .containsPattern("Finished task.*executor 0")
                    .containsPattern("Finished task.*executor 1");
    }

    @Test
    void anExecutorKilledPartWayChangesNoBit() throws Exception {
        List<Object> arguments = List.of(Books.SAMPLE, "--method", "plain", "--paths", 2_000_003, "--format", "csv");
        assertThat(finish(command(arguments))).isZero();
        Process job = submit(TWO_EXECUTORS, 64, "1e8", arguments);
        try {
            // Stage 1 runs the pieces of the large trades.
            while (job.isAlive() && !read("job.err").contains("Finished task 3.0 in stage 1.0")) Thread.sleep(20);
            List<ProcessHandle> executors = job.children().toList();
            assertThat(executors).hasSize(2);
            assertThat(executors.get(0).destroyForcibly()).isTrue();
            assertThat(job.waitFor()).isZero();
        } finally {
            stop(job);
        }
        assertThat(read("job.err")).contains("Lost executor");
        assertThat(read("job.out")).contains("asian-daily").isEqualTo(read("command.out"));
    }

    @Test
    void theJobGoesOnFromTheCheckpointOfTheCommandAndWritesItsFiles() throws Exception {
        Path book = folder.resolve("book.csv");
        Files.writeString(
                book,
                IntStream.range(0, 6500)
                        .mapToObj(i -> "european,call," + (50 + i / 64.0) + ",1,100,0.05,0.2\n")
                        .collect(Collectors.joining(
                                "", "product,option_type,strike,expiry,spot,rate,volatility\n", "")));
        List<Object> packaged = List.of(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                "-jar",
                Books.ROOT.resolve("cli/target/isopath.jar"),
                "price");
        assertThat(finish(
                        start("command", packaged, List.of(book, "--checkpoint", "kept", "--report", "command.html"))))
                .isZero();
        Path journal = folder.resolve("kept/checkpoint.log");
        Files.write(journal, Files.readAllLines(journal).subList(0, 1501));

        List<Object> arguments = List.of(book, "--checkpoint", "kept", "--report", "job.html", "--out", "job.parquet");
        assertThat(finish(submit("local[2]", 8, "1e9", arguments))).isZero();
        assertThat(read("job.err")).contains("took 1500 trades");
        assertThat(read("job.html")).isEqualTo(read("command.html"));
        assertThat(read("job.parquet")).startsWith("PAR1").endsWith("PAR1");
    }
}
