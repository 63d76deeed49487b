package dev.isopath.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Headless Chromium, found as {@code ISOPATH_CHROMIUM} or on the path. Tests that use it are tagged "full". */
public final class Browser {
    private Browser() {}

    /** The body of a page once its script has run, without the scripts and the charts' data. */
    public static String render(Path page, Path scratch) throws IOException, InterruptedException {
        Path dom = scratch.resolve("dom.html");
        List<String> command = new ArrayList<>(List.of(
                System.getenv().getOrDefault("ISOPATH_CHROMIUM", "chromium"),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--user-data-dir=" + Files.createTempDirectory(scratch, "profile"),
                "--dump-dom",
                page.toUri().toString()));
        // Chromium will not start as root with its sandbox.
        if (System.getProperty("user.name").equals("root")) command.add(1, "--no-sandbox");
        Process chromium = new ProcessBuilder(command)
                .redirectOutput(dom.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            assertThat(chromium.waitFor(2, TimeUnit.MINUTES)).isTrue();
        } finally {
            chromium.destroyForcibly();
        }
        String html = Files.readString(dom);
        return html.substring(html.indexOf("<body")).replaceAll("(?s)<script.*?</script>", "");
    }
}
