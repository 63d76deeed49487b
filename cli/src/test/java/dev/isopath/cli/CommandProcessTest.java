package dev.isopath.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only a real process shows: signals, pipes, devices and the size of the heap. */
@EnabledOnOs(OS.LINUX)
@Timeout(value = 3, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CommandProcessTest {
    @TempDir
    Path folder;

    @Test
    void aSignalLeavesAnEarlierFileAsItWasAndNoOther() throws Exception {
        Path out = Files.writeString(folder.resolve("out.arrow"), "earlier");
        Process process = endless(List.of(), "--out", out).start();
        while (process.isAlive() && folder.toFile().list().length < 2) Thread.sleep(20);
        Thread.sleep(1000);
        process.toHandle().destroy();
        assertThat(Run.of(process)).isEqualTo(new Run(143, "", ""));
        assertThat(folder.toFile().list()).containsExactly("out.arrow");
        assertThat(out).hasContent("earlier");
    }

    @ParameterizedTest
    @ValueSource(strings = {"out.arrow", "out.parquet", "out.csv"})
    void aWriteThatFailsPartWayLeavesNoFile(String name) throws Exception {
        ProcessBuilder limited = Run.jar(List.of(), "normals", "--count", "1e6", "--out", folder.resolve(name));
        limited.command().addAll(0, List.of("sh", "-c", "ulimit -f 200 && exec \"$@\"", "sh"));
        Run run = Run.of(limited.start());
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err())
                .startsWith("isopath: cannot write " + folder.resolve(name))
                .hasLineCount(1);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aFailedWriteToStandardOutputIsReported() throws Exception {
        Run run = Run.of(Run.jar(List.of(), "price", Run.SAMPLE_BOOK)
                .redirectOutput(new File("/dev/full"))
                .start());
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).startsWith("isopath: cannot write to standard output");
    }

    @Test
    void aClosedPipeEndsTheRunQuietly() throws Exception {
        Process process = Run.jar(List.of(), "normals", "--count", "1e12").start();
        process.getInputStream().close();
        assertThat(process.getErrorStream()).isEmpty();
        assertThat(process.waitFor()).isEqualTo(141);
    }

    @Test
    void aLongRunOnATerminalShowsTheTimeLeft() throws Exception {
        assertThat(awaitOnStandardError(endless(List.of("-Disopath.terminal=true")), " left"))
                .startsWith("\rpricing [");
    }

    @Test
    void aProcessorWithoutFmaIsMentioned() throws Exception {
        assertThat(awaitOnStandardError(endless(List.of("-XX:-UseFMA")), "\n")).contains("(FMA)");
    }

    @Test
    void theVectorApiIsLoadedWithNoFlagAndNoWarning() throws Exception {
        List<String> log = List.of("-Xlog:class+load:stderr:none");
        assertThat(awaitOnStandardError(endless(log), "kernel.VectorKernels source"))
                .doesNotContain("WARNING");
    }

    @Test
    void aTableForTheTerminalLoadsNeitherArrowNorParquet() throws Exception {
        Run run = Run.of(Run.jar(List.of("-Xlog:class+load:stderr:none"), "price", Run.SAMPLE_BOOK)
                .start());
        assertThat(run.err().lines().filter(line -> line.matches("org\\.apache\\.(arrow|parquet|hadoop|poi).*")))
                .isEmpty();
        assertThat(run.err()).contains("PriceTable");
    }

    @Test
    @Tag("full")
    void aHundredThousandTradesAreTabulatedInASmallHeap() throws Exception {
        Stream<String> rows = IntStream.range(0, 100_000)
                .mapToObj(i -> "trade-" + i + ",european,call," + (50 + i / 1e3) + ",1,100,0.05,0.2");
        Path book = Files.write(
                folder.resolve("book.csv"),
                Stream.concat(Stream.of("id,product,option_type,strike,expiry,spot,rate,volatility"), rows)
                        .toList());
        Run run = Run.of(
                Run.jar(List.of("-Xmx256m"), "price", book, "--greeks", "-q").start());
        assertThat(run.err()).isEmpty();
        assertThat(run.out().lines().filter(line -> line.startsWith("trade-")).count())
                .isEqualTo(100_000);
    }

    @Test
    @Tag("full")
    void pyarrowValidatesEachBinaryFormatAndReadsTheSameBitsAsJson() throws Exception {
        Path mixed = Files.writeString(folder.resolve("mixed.csv"), """
                id,product,option_type,strike,expiry,spot,rate,volatility,basket,correlation,price
                Zürich,european,call,100,1,100,0.05,0.2,,,-1.5
                bad,european,call,100,1,100,0.05,20,,,
                pair,european,call,100,1,100;90,0.05,0.2;0.3,sum,0.5,x
                """);
        Path single = Files.write(
                folder.resolve("single.csv"), Files.readAllLines(mixed).subList(0, 3));
        for (Path book : List.of(mixed, single)) {
            for (String extension : List.of(".arrow", ".arrows", ".parquet", ".json")) {
                Run run = Run.of(Run.jar(
                                List.of(),
                                "price",
                                book,
                                "--greeks",
                                "-q",
                                "--date",
                                "2025-03-04",
                                "--seed",
                                7,
                                "--out",
                                book + extension)
                        .start());
                assertThat(run.err())
                        .isEqualTo("isopath: 1 of " + (book.equals(mixed) ? 3 : 2)
                                + " trades failed: see the message column\n");
            }
        }
        String python = System.getenv().getOrDefault("ISOPATH_PYTHON", "python3");
        Path script = Run.ROOT.resolve("cli/src/test/python/read_results.py");
        assertThat(Run.of(new ProcessBuilder(python, script.toString(), folder.toString()).start()))
                .isEqualTo(new Run(0, "6 files read\n", ""));
    }

    private static ProcessBuilder endless(List<String> jvmOptions, Object... options) {
        Stream<Object> args =
                Stream.of("price", Run.SAMPLE_BOOK, "--method", "plain", "--paths", "1e10", "--threads", 1);
        return Run.jar(jvmOptions, Stream.concat(args, Stream.of(options)).toArray());
    }

    /** What a process writes up to the given text. It is then ended, or after a minute without it. */
    private static String awaitOnStandardError(ProcessBuilder builder, String wanted) throws IOException {
        Process process = builder.start();
        CompletableFuture.delayedExecutor(1, TimeUnit.MINUTES).execute(process::destroyForcibly);
        try {
            StringBuilder seen = new StringBuilder();
            while (seen.indexOf(wanted, seen.length() - wanted.length()) < 0) {
                int next = process.getErrorStream().read();
                assertThat(next)
                        .as("the run ended before it wrote '%s'", wanted)
                        .isNotNegative();
                seen.append((char) next);
            }
            return seen.toString();
        } finally {
            process.destroyForcibly();
        }
    }
}
