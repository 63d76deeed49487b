package dev.isopath.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvReader;
import dev.isopath.cli.terminal.Terminal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** What one command line did. */
record Run(int status, String out, String err) {
    static final Path ROOT = Path.of(System.getProperty("isopath.root"));
    static final Path SAMPLE_BOOK = ROOT.resolve("data/book.csv");

    /** Runs in this JVM. Arguments may be paths or numbers. */
    static Run of(Object... args) {
        return withInput("", args);
    }

    static Run withInput(String input, Object... args) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Terminal terminal = new Terminal(
                new ByteArrayInputStream(input.getBytes(UTF_8)),
                out,
                err,
                Terminal.ProgressStyle.NONE,
                Terminal.OutputKind.PIPE);
        int status =
                Isopath.run(terminal, Arrays.stream(args).map(String::valueOf).toArray(String[]::new));
        return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    /** The packaged command as a process, for the classes named ProcessTest, which run after packaging. */
    static ProcessBuilder jar(List<String> jvmOptions, Object... args) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.add("-Dsun.misc.unsafe.memory.access=allow");
        command.addAll(jvmOptions);
        command.addAll(List.of("-jar", ROOT.resolve("cli/target/isopath.jar").toString()));
        Arrays.stream(args).map(String::valueOf).forEach(command::add);
        return new ProcessBuilder(command);
    }

    /** Waits for a process to end. */
    static Run of(Process process) throws IOException, InterruptedException {
        try {
            FutureTask<byte[]> err = new FutureTask<>(process.getErrorStream()::readAllBytes);
            new Thread(err).start();
            String out = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Run(process.waitFor(), out, new String(err.get(), UTF_8));
        } catch (ExecutionException e) {
            throw new IOException(e);
        } finally {
            process.destroyForcibly();
        }
    }

    /** Standard output as the rows of a CSV table. */
    List<Map<String, String>> rows() {
        return CsvReader.builder().ofNamedCsvRecord(out).stream()
                .map(row -> row.getFieldsAsMap())
                .toList();
    }
}
