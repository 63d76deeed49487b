package dev.isopath.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PageTest {
    private static final String MARKUP = "</script><img src=x onerror=alert(1)>&amp;";

    private static String page() throws IOException {
        double[] x = {1, 2};
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        new Page(MARKUP)
                .heading(MARKUP)
                .warning(MARKUP)
                .figures(List.of(new Page.Figure(MARKUP, MARKUP, MARKUP)))
                .table(List.of(MARKUP, "value"), List.of(List.of(MARKUP, "-1.5")))
                .charts(List.of(
                        new Chart(MARKUP, MARKUP, "y")
                                .bars(MARKUP, x, x)
                                .line("line", x, x)
                                .mark("the mark", 1.5),
                        Chart.ranking("ranking", "value", List.of(MARKUP, "second label"), x)))
                .writeTo(out);
        return out.toString(UTF_8);
    }

    @Test
    void usersTextIsNeverMarkupAndNothingIsFetched() throws IOException {
        assertThat(page())
                .doesNotContain("<img src=x", "<link", "<script src")
                .contains(
                        "<h2>&lt;/script&gt;&lt;img src=x onerror=alert(1)&gt;&amp;amp;</h2>",
                        "<td class=\"number\">-1.5</td>");
    }

    @Test
    @Tag("full")
    void aBrowserDrawsEveryChartAndShowsMarkupAsText(@TempDir Path folder) throws Exception {
        String shown = Browser.render(Files.writeString(folder.resolve("page.html"), page()), folder);
        assertThat(shown.split("<svg", -1)).hasSize(3);
        assertThat(shown).contains(">the mark</text>", ">second label</text>").doesNotContain("<img");
    }
}
