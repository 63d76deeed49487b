package dev.isopath.bench;

import dev.isopath.pricing.Method;
import dev.isopath.pricing.Pricer;
import dev.isopath.pricing.Settings;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** What the estimators gain over the plain method, where efficiency is 1 / (squared error x time). */
final class EstimatorSuite {
    private static final long PATHS = 65_536;

    /** One run's error is itself uncertain by an eighth, so it is pooled over seeds. */
    private static final int SEEDS = 16;

    private EstimatorSuite() {}

    static void measure(Table table) {
        Map<String, Double> targets = new LinkedHashMap<>();
        targets.put("asian", 1e7);
        targets.put("down-and-out", 1e3);
        targets.put("up-and-out", 1e3);
        targets.put("floating-strike asian", 1e5);
        targets.put("seasoned asian", 1e5);
        targets.put("5-asset asian", 1e3);
        targets.put("down-and-out on curves", 1e2);
        Map<String, Double> seconds = new HashMap<>();
        Function<String, Double> auto = job ->
                PricingBenchmark.cost(Jmh.VECTOR, job, Method.AUTO, PATHS).seconds();
        targets.forEach((job, target) -> {
            double cost = seconds.computeIfAbsent(job, auto)
                    / PricingBenchmark.cost(Jmh.VECTOR, job, Method.PLAIN, PATHS)
                            .seconds();
            double ratio = error(job, Method.PLAIN, PATHS) / error(job, Method.AUTO, PATHS);
            table.atLeast(job + ": efficiency over plain", ratio * ratio / cost, target);
        });
        for (String job : List.of("asian", "down-and-out", "near down-and-out", "own payoff")) {
            double withGreeks = PricingBenchmark.cost(Jmh.VECTOR, job, Method.AUTO, PATHS, "greeks", "true")
                    .seconds();
            table.atMost(
                    job + ": price and Greeks, over the price", withGreeks / seconds.computeIfAbsent(job, auto), 3);
        }
    }

    /** The root mean square of the reported errors. */
    static double error(String job, Method method, long paths) {
        try (Pricer pricer = Pricer.create()) {
            Job trade = Job.named(job);
            Settings settings = Settings.DEFAULT.withMethod(method).withPaths(paths);
            return Math.sqrt(IntStream.range(0, SEEDS)
                    .mapToDouble(
                            seed -> trade.price(pricer, settings.withSeed(seed)).standardError())
                    .map(error -> error * error)
                    .average()
                    .orElseThrow());
        }
    }
}
