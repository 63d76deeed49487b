package dev.isopath.pricing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The manual's examples, compiled and run as a user would: in a JVM of their own, with no flag. */
class ManualTest {
    private static final String IMPORTS = Stream.of(
                    "java.time",
                    "java.util",
                    "java.util.concurrent.atomic",
                    "dev.isopath.pricing",
                    "dev.isopath.pricing.market",
                    "dev.isopath.pricing.payoff",
                    "dev.isopath.pricing.product",
                    "dev.isopath.pricing.terms")
            .map(name -> "import " + name + ".*;\n")
            .collect(Collectors.joining());

    @TempDir
    Path folder;

    @Test
    void theReadmePricesAnAsian() throws Exception {
        List<String> printed = run(examples("README.md").get(0), "");
        double error = Double.parseDouble(printed.get(2));
        assertThat(Double.parseDouble(printed.get(0))).isCloseTo(5.7818244, within(4 * error + 2e-7));
        assertThat(error).isBetween(1e-5, 3e-5);
    }

    @Test
    void theLibraryPageValuesALiveBook() throws Exception {
        String report =
                "System.out.println(valuation.status() + \" \" + totals.get(0).currency() + \" \" + totals.get(0).complete());";
        assertThat(run(String.join("", examples("docs/library.md")) + report, ""))
                .containsExactly("OK", "EUR", "true");
    }

    @Test
    void theOwnPayoffAgreesWithASimulationOfOnePathAtATime() throws Exception {
        List<String> examples = examples("docs/payoffs.md");
        List<String> printed = run(examples.get(1), examples.get(0).replaceAll("import .*", ""));
        Random random = new Random(1);
        int paths = 1_000_000;
        double sum = 0;
        double squares = 0;
        for (int path = 0; path < paths; path++) {
            double spot = 100;
            double fixed = 0;
            boolean alive = true;
            for (int month = 1; month <= 12 && alive; month++) {
                spot *= Math.exp(0.03 / 12 + 0.2 / Math.sqrt(12) * random.nextGaussian());
                fixed += spot;
                alive = fixed / month > 95;
            }
            double paid = alive ? Math.exp(-0.05) * Math.max(fixed / 12 - 100, 0) : 0;
            sum += paid;
            squares += paid * paid;
        }
        double mean = sum / paths;
        double error =
                Math.hypot(Double.parseDouble(printed.get(2)), Math.sqrt((squares / paths - mean * mean) / paths));
        assertThat(Double.parseDouble(printed.get(0))).isCloseTo(mean, within(4 * error));
    }

    @Test
    void theOwnPayoffIsTheOneThatIsTimed() throws IOException {
        assertThat(Path.of("../bench/src/main/java/dev/isopath/bench/KnockOutAsian.java"))
                .content()
                .endsWith(examples("docs/payoffs.md").get(0));
    }

    private static List<String> examples(String page) throws IOException {
        return Pattern.compile("```java\n(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(Path.of("..", page)))
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    /** The words that some statements print. */
    private List<String> run(String statements, String types) throws Exception {
        Path source = Files.writeString(
                folder.resolve("Example.java"),
                IMPORTS + "class Example { public static void main(String[] args) {\n" + statements + "}}\n" + types);
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process process = new ProcessBuilder(java, "-cp", System.getProperty("java.class.path"), source.toString())
                .redirectErrorStream(true)
                .start();
        String printed = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(printed).isZero();
        return List.of(printed.strip().split(" "));
    }
}
