package dev.isopath.bench;

import dev.isopath.pricing.Method;
import dev.isopath.pricing.Pricer;
import dev.isopath.pricing.Settings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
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
        List<String> withGreeks = List.of("asian", "down-and-out", "up-and-out", "near down-and-out", "own payoff");
        List<Turns.Call> calls = new ArrayList<>();
        targets.keySet().forEach(job -> calls.addAll(List.of(auto(job, false), plain(job))));
        withGreeks.forEach(job -> calls.addAll(List.of(auto(job, false), auto(job, true))));
        ToDoubleFunction<Turns.Call> seconds =
                Turns.seconds(calls.stream().distinct().toList());
        targets.forEach((job, target) -> {
            double cost = seconds.applyAsDouble(auto(job, false)) / seconds.applyAsDouble(plain(job));
            double ratio = error(job, Method.PLAIN, PATHS) / error(job, Method.AUTO, PATHS);
            table.atLeast(job + ": efficiency over plain", ratio * ratio / cost, target);
        });
        for (String job : withGreeks) {
            double cost = seconds.applyAsDouble(auto(job, true)) / seconds.applyAsDouble(auto(job, false));
            table.atMost(job + ": price and Greeks, over the price", cost, 3);
        }
    }

    private static Turns.Call auto(String job, boolean greeks) {
        return new Turns.Call(job, Method.AUTO, PATHS, greeks);
    }

    private static Turns.Call plain(String job) {
        return new Turns.Call(job, Method.PLAIN, PATHS);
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
