package dev.isopath.pricing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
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
                "System.out.println(valuation.status() + \" \" + totals.get(0).currency() + \" \" + totals.get(0).complete() + \" \" + (change < 0));";
        assertThat(run(String.join("", examples("docs/library.md")) + report, ""))
                .containsExactly("OK", "EUR", "true", "true");
    }

    @Test
    void theOwnGraphAgreesWithASimulationOfOnePathAtATime() throws Exception {
        List<String> examples = examples("docs/payoffs.md");
        assertThat(examples.get(0).lines()).hasSizeLessThanOrEqualTo(50);
        assertAgrees(run(examples.get(1), withoutImports(examples.get(0))), random -> {
            double spot = 100;
            double paid = 0;
            for (int month = 1; month <= 12; month++) {
                spot *= monthlyGrowth(random);
                if (spot >= 110) break;
                paid += Math.exp(-0.05 * month / 12) * (spot - 95) * (spot < 95 ? 2 : 1);
            }
            return paid;
        });
    }

    /** April's fixing is missing, which cannot matter after March's knock-out. */
    @Test
    void theOwnGraphTakesItsPastFromTheFixings() throws Exception {
        String statements = """
                LocalDate march = LocalDate.of(2025, 3, 31);
                Schedule dates = Schedule.on(List.of(march, march.plusMonths(1), march.plusMonths(6)));
                Asset acme = Market.flat("ACME", 100, 0.05, 0.2).asset("ACME").withFixings(Fixings.of(Map.of(march, 111.0)));
                Market market = Market.on(march.plusMonths(2)).withRates("", RateCurve.flat(0.05)).withAsset(acme);
                try (Pricer pricer = Pricer.withThreads(1)) {
                    Valuation ended = pricer.price(new Accumulator(Underlying.of("ACME"), 95, 110, dates), market, Settings.DEFAULT);
                    System.out.println(ended.price() + " " + ended.standardError());
                }
                """;
        assertThat(run(statements, withoutImports(examples("docs/payoffs.md").get(0))))
                .containsExactly("0.0", "0.0");
    }

    @Test
    void theOwnPayoffOnRowsAgreesWithASimulationOfOnePathAtATime() throws Exception {
        String statements = """
                Product option = new KnockOutAsian(Underlying.of("ACME"), 100, 95, Schedule.evenly(12, Time.years(1)));
                try (Pricer pricer = Pricer.create()) {
                    Valuation valuation = pricer.price(option, Market.flat("ACME", 100, 0.05, 0.2), Settings.DEFAULT.withGreeks(true));
                    System.out.println(valuation.price() + " +- " + valuation.standardError());
                }
                """;
        assertAgrees(run(statements, withoutImports(examples("docs/payoffs.md").get(2))), random -> {
            double spot = 100;
            double fixed = 0;
            for (int month = 1; month <= 12; month++) {
                spot *= monthlyGrowth(random);
                fixed += spot;
                if (fixed / month <= 95) return 0;
            }
            return Math.exp(-0.05) * Math.max(fixed / 12 - 100, 0);
        });
    }

    @Test
    void theOwnPayoffOnRowsIsTheOneThatIsTimed() throws IOException {
        assertThat(Path.of("../bench/src/main/java/dev/isopath/bench/KnockOutAsian.java"))
                .content()
                .endsWith(examples("docs/payoffs.md").get(2));
    }

    /** At a rate of 5% and a volatility of 20%. */
    private static double monthlyGrowth(Random random) {
        return Math.exp(0.03 / 12 + 0.2 / Math.sqrt(12) * random.nextGaussian());
    }

    /** Compares a printed "price +- error" with the mean of a million discounted payoffs. */
    private static void assertAgrees(List<String> printed, ToDoubleFunction<Random> payoff) {
        Random random = new Random(1);
        int paths = 1_000_000;
        double sum = 0;
        double squares = 0;
        for (int path = 0; path < paths; path++) {
            double paid = payoff.applyAsDouble(random);
            sum += paid;
            squares += paid * paid;
        }
        double mean = sum / paths;
        double reported = Double.parseDouble(printed.get(2));
        assertThat(reported).isLessThanOrEqualTo(0.1);
        double error = Math.hypot(reported, Math.sqrt((squares / paths - mean * mean) / paths));
        assertThat(Double.parseDouble(printed.get(0))).isCloseTo(mean, within(4 * error));
    }

    private static String withoutImports(String type) {
        return type.replaceAll("import .*", "");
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
