package dev.isopath.bench;

import dev.isopath.pricing.Method;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** The speed of the textbook job, beside the same job in tuned C. */
final class PlainSuite {
    private static final long PATHS = 65_536;
    private static final double STEPS = (double) PATHS * Job.DATES;

    /** The sides take turns, and the best of each counts. */
    private static final int ROUNDS = 3;

    private PlainSuite() {}

    private static void race(Table table, String limitProgram, List<String> flags) {
        List<String> vectorFlags =
                Stream.concat(Jmh.VECTOR.stream(), flags.stream()).toList();
        List<String> jobs = List.of("asian", "down-and-out");
        for (int i = 0; i < jobs.size(); i++) {
            String job = jobs.get(i);
            double limit = limit(Program.peer(limitProgram), i);
            double vector = Double.POSITIVE_INFINITY;
            double plain = Double.POSITIVE_INFINITY;
            for (int round = 0; round < ROUNDS; round++) {
                vector = Math.min(vector, nanoseconds(vectorFlags, job));
                plain = Math.min(plain, nanoseconds(flags, job));
                limit = Math.min(limit, limit(Program.peer(limitProgram), i));
            }
            table.figure(job + ": limit.c, ns a path-step", limit);
            table.atMost(job + ": time over limit.c's", vector / limit, 1.25, 1);
            table.atMost(job + ": the same with no JVM flag", plain / limit, 1.6, 1.3);
        }
    }

    /** The race with both sides held to 256-bit registers, as on a processor with no AVX-512. */
    static void measureOnAvx2(Table table) {
        race(table, "limit-avx2", List.of("-XX:UseAVX=2"));
    }

    static void measure(Table table) {
        race(table, "limit", Jmh.NO_FLAG);
        double together = 0;
        double alone = 0;
        double one = Double.POSITIVE_INFINITY;
        double two = Double.POSITIVE_INFINITY;
        for (int round = 0; round < ROUNDS; round++) {
            Program first = Program.peer("limit");
            Program second = Program.peer("limit");
            together = Math.max(together, 1 / limit(first, 0) + 1 / limit(second, 0));
            alone = Math.max(alone, 1 / limit(Program.peer("limit"), 0));
            one = Math.min(
                    one,
                    PricingBenchmark.cost(Jmh.VECTOR, "asian", Method.PLAIN, 4 * PATHS)
                            .seconds());
            two = Math.min(
                    two,
                    PricingBenchmark.cost(Jmh.VECTOR, "asian", Method.PLAIN, 4 * PATHS, "threads", "2")
                            .seconds());
        }
        double gainInC = together / alone;
        table.figure("Gain of two copies of limit.c at once", gainInC);
        table.atLeast("Gain of two threads, over that", one / two / gainInC, 0.9);

        Jmh.Cost billion = PricingBenchmark.cost(List.of("-Xmx64m", Jmh.VECTOR.get(0)), "asian", Method.PLAIN, 1 << 22);
        table.figure("1.06e9 path-steps in a 64 MB heap, seconds", billion.seconds());
        // The smallest object takes 16 bytes.
        table.atMost("Bytes allocated a path", billion.bytes() / (1 << 22), 1);
    }

    /** What curves, baskets and a user's own payoff cost, beside the flat single-asset Asian. */
    static void measureShapes(Table table) {
        List<Turns.Call> calls = List.of(
                new Turns.Call("asian", Method.PLAIN, PATHS),
                new Turns.Call("asian on curves", Method.PLAIN, PATHS),
                new Turns.Call("own payoff", Method.PLAIN, PATHS),
                new Turns.Call("5-asset asian", Method.PLAIN, PATHS / 2),
                new Turns.Call("50-asset asian", Method.PLAIN, PATHS / 8));
        ToDoubleFunction<Turns.Call> seconds = Turns.seconds(calls);
        double[] aPath = calls.stream()
                .mapToDouble(call -> seconds.applyAsDouble(call) / call.paths())
                .toArray();
        table.atMost("Curves, over a flat market", aPath[1] / aPath[0], 1.05);
        table.atMost("Own payoff, over the built-in Asian", aPath[2] / aPath[0], 1.3);
        table.atMost("5-asset basket, over 5 single assets", aPath[3] / 5 / aPath[0], 1.3);
        table.atMost("50-asset basket, over 50 single assets", aPath[4] / 50 / aPath[0], 2.5);
    }

    private static double nanoseconds(List<String> flags, String job) {
        return PricingBenchmark.cost(flags, job, Method.PLAIN, PATHS).seconds() * 1e9 / STEPS;
    }

    /** limit.c prints a name, a time and a price for the Asian, and then for the barrier. */
    private static double limit(Program run, int job) {
        return Double.parseDouble(run.output().get(3 * job + 1));
    }
}
