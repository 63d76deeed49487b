package dev.isopath.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isopath.cli.terminal.Terminal.OutputKind;
import dev.isopath.cli.terminal.Terminal.ProgressStyle;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class ProgressBarTest {
    private final ByteArrayOutputStream screen = new ByteArrayOutputStream();
    private long seconds;

    private Terminal terminal(ProgressStyle style, OutputKind output) {
        OutputStream out = output == OutputKind.SHARED ? screen : OutputStream.nullOutputStream();
        return new Terminal(InputStream.nullInputStream(), out, screen, style, output);
    }

    private ProgressBar bar(Terminal terminal) {
        return new ProgressBar(terminal, "pricing", () -> TimeUnit.SECONDS.toNanos(seconds));
    }

    private void runUntil(long end, ProgressBar bar) {
        while (seconds < end) {
            seconds++;
            bar.update();
        }
    }

    @Test
    void theTimeLeftFollowsThePaceSoFar() {
        assertThat(ProgressBar.bar("pricing", 0.25, 30))
                .isEqualTo("pricing [######------------------] 25%  1 min 30 s left");
        assertThat(ProgressBar.bar("pricing", 0, 30)).endsWith("--] 30 s so far");
        assertThat(ProgressBar.bar("pricing", 1e-300, 30)).endsWith("days left");
    }

    @Test
    void aMessageOrAResultNeverSharesALineWithTheBar() throws IOException {
        Terminal terminal = terminal(ProgressStyle.BAR, OutputKind.SHARED);
        terminal.drawProgress("bar");
        terminal.note("note");
        terminal.drawProgress("bar");
        terminal.out().write('x');
        terminal.drawProgress("bar");
        assertThat(screen.toString(UTF_8)).isEqualTo("\rbar\r   \risopath: note\n\rbar\r   \rx");
    }

    @Test
    void aLogGetsNothingFromAShortRunAndAboutALineAMinuteFromALongOne() {
        try (ProgressBar bar = bar(terminal(ProgressStyle.LINES, OutputKind.FILE))) {
            runUntil(4, bar);
            assertThat(screen.size()).isZero();
            runUntil(5, bar);
            bar.progress(0.25);
            runUntil(10, bar);
            assertThat(screen.toString(UTF_8)).isEqualTo("""
                    isopath: pricing, 5 s so far
                    isopath: pricing, 25% after 10 s, about 30 s left
                    """);
            runUntil(3600, bar);
            screen.reset();
            runUntil(7200, bar);
            assertThat(screen.toString(UTF_8)).hasLineCount(60);
        }
    }

    @Test
    void aLineWaitsForTheEndOfARowInALogThatAlsoHoldsTheResults() throws IOException {
        Terminal terminal = terminal(ProgressStyle.LINES, OutputKind.SHARED);
        try (ProgressBar bar = bar(terminal)) {
            terminal.out().write("a,".getBytes(UTF_8));
            runUntil(6, bar);
            terminal.out().write("b\n".getBytes(UTF_8));
            runUntil(7, bar);
        }
        assertThat(screen.toString(UTF_8)).isEqualTo("a,b\nisopath: pricing, 7 s so far\n");
    }

    @Test
    void progressGoesOnWhileResultsFlowIntoAPipe() throws IOException {
        Terminal terminal = terminal(ProgressStyle.BAR, OutputKind.PIPE);
        try (ProgressBar bar = bar(terminal)) {
            terminal.out().write('x');
            runUntil(5, bar);
        }
        assertThat(screen.toString(UTF_8)).isEqualTo("isopath: pricing, 5 s so far\n");
    }

    @Test
    void aQuietRunShowsNoProgress() {
        for (ProgressStyle style : ProgressStyle.values()) {
            Terminal terminal = terminal(style, OutputKind.FILE);
            terminal.beQuiet();
            try (ProgressBar bar = bar(terminal)) {
                runUntil(seconds + 100, bar);
            }
        }
        assertThat(screen.size()).isZero();
    }
}
