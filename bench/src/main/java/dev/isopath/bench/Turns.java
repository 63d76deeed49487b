package dev.isopath.bench;

import dev.isopath.pricing.Method;
import dev.isopath.pricing.Pricer;
import dev.isopath.pricing.Settings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * Times several calls of the pricer in turn, in one JVM on the Vector API, and keeps the best time of each. A shared machine's
 * speed drifts by a third within seconds, which separate runs would take for a difference between the calls.
 */
final class Turns {
    private static final int FEWEST_ROUNDS = 12;
    private static final long SHORTEST_NANOSECONDS = 25_000_000_000L;

    record Call(String job, Method method, long paths, boolean greeks) {
        Call(String job, Method method, long paths) {
            this(job, method, paths, false);
        }
    }

    private Turns() {}

    static ToDoubleFunction<Call> seconds(List<Call> calls) {
        List<Object> command = new ArrayList<>(List.of(Program.JAVA, "-cp", System.getProperty("java.class.path")));
        command.addAll(Jmh.VECTOR);
        command.addAll(List.of("-Disopath.root=" + Program.ROOT, Turns.class.getName()));
        calls.forEach(call -> command.addAll(List.of(call.job, call.method, call.paths, call.greeks)));
        List<String> words = Program.start(command.toArray()).output();
        return call -> Double.parseDouble(words.get(calls.indexOf(call)));
    }

    /** Takes the four fields of each call. */
    public static void main(String[] words) {
        List<Job> jobs = new ArrayList<>();
        List<Settings> settings = new ArrayList<>();
        for (int i = 0; i < words.length; i += 4) {
            jobs.add(Job.named(words[i]));
            settings.add(Settings.DEFAULT
                    .withMethod(Method.valueOf(words[i + 1]))
                    .withPaths(Long.parseLong(words[i + 2]))
                    .withGreeks(Boolean.parseBoolean(words[i + 3])));
        }
        double[] best = new double[jobs.size()];
        Arrays.fill(best, Double.POSITIVE_INFINITY);
        long begun = System.nanoTime();
        try (Pricer pricer = Pricer.withThreads(1)) {
            for (int round = 0; round < FEWEST_ROUNDS || System.nanoTime() - begun < SHORTEST_NANOSECONDS; round++) {
                for (int i = 0; i < best.length; i++) {
                    long start = System.nanoTime();
                    jobs.get(i).price(pricer, settings.get(i));
                    best[i] = Math.min(best[i], (System.nanoTime() - start) / 1e9);
                }
            }
        }
        Arrays.stream(best).forEach(System.out::println);
    }
}
