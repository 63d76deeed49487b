package dev.isopath.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the launcher in a copy of the source that has never been built. */
@Tag("full")
class LauncherTest {
    @Test
    void itBuildsOnceForTwoCallersAndAgainAfterAChange(@TempDir Path folder) throws Exception {
        Path clone = folder.resolve("a clone");
        copySource(clone);
        Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("a clone", "isopath"));
        ProcessBuilder price =
                new ProcessBuilder(link.toString(), "price", "a clone/data/book.csv").directory(folder.toFile());
        price.environment().put("JAVA_HOME", System.getProperty("java.home"));

        Process first = price.start();
        Process second = price.start();
        List<Run> both = List.of(Run.of(first), Run.of(second));
        assertThat(both.get(0).err() + both.get(1).err()).containsOnlyOnce("isopath: building");
        Run warm = Run.of(price.start());
        assertThat(warm.err()).isEmpty();
        assertThat(warm.out())
                .contains("call-1y")
                .isEqualTo(both.get(0).out())
                .isEqualTo(both.get(1).out());

        Files.writeString(
                clone.resolve("cli/src/main/java/dev/isopath/cli/Isopath.java"), "broken", StandardOpenOption.APPEND);
        Run stale = Run.of(price.start());
        assertThat(stale.status()).isEqualTo(2);
        assertThat(stale.err()).contains("isopath: building", "Isopath.java", "the build failed");
    }

    private static void copySource(Path clone) throws IOException {
        try (Stream<Path> files = Files.walk(Run.ROOT)) {
            for (Path file :
                    files.filter(Files::isRegularFile).map(Run.ROOT::relativize).toList()) {
                if (file.toString().matches("(.*/)?(target|\\.git)(/.*)?")) continue;
                Files.createDirectories(clone.resolve(file).getParent());
                Files.copy(Run.ROOT.resolve(file), clone.resolve(file), StandardCopyOption.COPY_ATTRIBUTES);
            }
        }
    }
}
