package dev.isopath.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class TextTableTest {
    @Test
    void numbersLineUpOnTheirPointsAndEmptyColumnsAreLeftOut() throws IOException {
        TextTable table =
                new TextTable().text("id").number("unused").number("price").text("note");
        table.add(List.of("日本", "", "-10.5", ""));
        table.add(List.of("a", "", "3.14159", "\033[2J\n"));
        table.add(List.of("abcde", "", "7", "x"));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        table.print(out);
        assertThat(out.toString(UTF_8)).isEqualTo("""
                id         price  note
                日本   -10.5
                a        3.14159  \\u001b[2J\\u000a
                abcde    7        x
                """);
    }
}
