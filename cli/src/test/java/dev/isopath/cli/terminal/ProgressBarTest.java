package dev.isopath.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.api.Test;

class ProgressBarTest {
    @Test
    void theTimeLeftFollowsThePaceSoFar() {
        assertThat(ProgressBar.line("pricing", 0.25, 30))
                .isEqualTo("pricing [######------------------] 25%  1 min 30 s left");
        assertThat(ProgressBar.line("pricing", 0, 30)).endsWith("] 0%");
        assertThat(ProgressBar.line("pricing", 1e-300, 30)).endsWith("days left");
    }

    @Test
    void aMessageOrAResultNeverSharesALineWithTheBar() throws IOException {
        ByteArrayOutputStream screen = new ByteArrayOutputStream();
        Terminal terminal = new Terminal(InputStream.nullInputStream(), screen, screen, true, false);
        terminal.drawProgress("bar");
        terminal.note("note");
        terminal.drawProgress("bar");
        terminal.out().write('x');
        terminal.drawProgress("bar");
        assertThat(screen.toString(UTF_8)).isEqualTo("\rbar\r   \risopath: note\n\rbar\r   \rx");
    }
}
