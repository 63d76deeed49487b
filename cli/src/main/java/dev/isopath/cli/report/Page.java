package dev.isopath.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.isopath.api.output.Release;
import dev.isopath.api.output.Text;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A report: one HTML file that holds its styles, its data and the charting library, and so works offline. Every string
 * given to it is shown as text. As a second guard, the page's policy lets only its own script run and nothing load.
 */
public final class Page {
    private static final String ECHARTS = "/META-INF/resources/_static/echarts/6.0.0/dist/echarts.common.min.js";

    /** Sorted keys and shortest digits make the page the same bytes on every run and JDK. */
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .build();

    private static final Pattern NUMBER = Pattern.compile("[-<]?\\d[\\d.,]*(?:[eE]-?\\d+)?%?|\\d{4}-\\d\\d-\\d\\d");

    private final String title;
    private final StringBuilder body = new StringBuilder();

    /** A headline number, with a line below it such as its error. */
    public record Figure(String label, String value, String note) {}

    public Page(String title) {
        this.title = title;
        element("h1", "", title);
    }

    public Page heading(String text) {
        return element("h2", "", text);
    }

    public Page paragraph(String text) {
        return element("p", "", text);
    }

    /** A paragraph that the reader must not miss. */
    public Page warning(String text) {
        return element("p", "warning", text);
    }

    /** Headline numbers, side by side. */
    public Page figures(List<Figure> figures) {
        body.append("<div class=\"figures\">");
        for (Figure figure : figures) {
            body.append("<div>");
            element("span", "", figure.label())
                    .element("strong", "", figure.value())
                    .element("span", "", figure.note());
            body.append("</div>");
        }
        body.append("</div>\n");
        return this;
    }

    /** A table. Columns of numbers or dates are set to the right. */
    public Page table(List<String> headings, List<List<String>> rows) {
        return table(headings, rows, row -> false);
    }

    /** A table in which some rows stand out, as failures should. */
    public Page table(List<String> headings, List<List<String>> rows, Predicate<List<String>> alarming) {
        List<String> styles = IntStream.range(0, headings.size())
                .mapToObj(c -> rows.stream().map(row -> row.get(c)).allMatch(Page::isNumberOrBlank) ? "number" : "")
                .toList();
        body.append("<div class=\"table\"><table>\n<thead><tr>");
        for (int c = 0; c < headings.size(); c++) element("th", styles.get(c), headings.get(c));
        body.append("</tr></thead>\n<tbody>\n");
        for (List<String> row : rows) {
            body.append(alarming.test(row) ? "<tr class=\"alarm\">" : "<tr>");
            for (int c = 0; c < headings.size(); c++) element("td", styles.get(c), row.get(c));
            body.append("</tr>\n");
        }
        body.append("</tbody></table></div>\n");
        return this;
    }

    /** Charts, two abreast where the window allows. */
    public Page charts(List<Chart> charts) {
        body.append("<div class=\"charts\">\n");
        for (Chart chart : charts) {
            body.append("<figure>");
            element("figcaption", "", chart.title());
            // JSON has a less-than sign only within strings, where this spelling cannot end the script element.
            body.append("<div class=\"chart\"></div><script type=\"application/json\">")
                    .append(json(chart).replace("<", "\\u003c"))
                    .append("</script></figure>\n");
        }
        body.append("</div>\n");
        return this;
    }

    public void writeTo(OutputStream out) throws IOException {
        String script = resource(ECHARTS) + "\n" + resource("page.js");
        String page =
                """
                <!DOCTYPE html>
                <html lang="en">
                <head>
                <meta charset="utf-8">
                <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-%s'">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                <title>%s</title>
                <style>%s</style>
                </head>
                <body>
                %s
                <footer>Isopath %s. Charts by Apache ECharts.</footer>
                <script>%s</script>
                </body>
                </html>
                """.formatted(sha256(script), escape(title), resource("page.css"), body, Release.version(), script);
        out.write(page.getBytes(UTF_8));
    }

    private Page element(String tag, String style, String text) {
        body.append('<').append(tag).append(style.isEmpty() ? "" : " class=\"" + style + "\"");
        body.append('>').append(escape(text)).append("</").append(tag).append('>');
        return this;
    }

    private static boolean isNumberOrBlank(String cell) {
        return cell.isEmpty() || NUMBER.matcher(cell).matches();
    }

    /** For the content of an element. No caller's text goes into an attribute. */
    private static String escape(String text) {
        return Text.printable(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }

    private static String json(Chart chart) {
        try {
            return JSON.writeValueAsString(chart.options());
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException("a chart's options must be maps, lists, text and numbers", e);
        }
    }

    /** Line ends are made what a browser makes them before it checks the script's hash. */
    private static String resource(String name) throws IOException {
        try (InputStream in = Page.class.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
        }
    }

    private static String sha256(String text) {
        try {
            return Base64.getEncoder()
                    .encodeToString(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }
}
