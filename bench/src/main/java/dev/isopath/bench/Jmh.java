package dev.isopath.bench;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.util.Statistics;

/** Runs one JMH benchmark in a JVM of its own. */
final class Jmh {
    /** What an embedder passes for the Vector API. The engine still decides for itself when to move to it. */
    static final List<String> VECTOR = List.of("--add-modules=jdk.incubator.vector");

    static final List<String> NO_FLAG = List.of();

    /**
     * One call's cost.
     *
     * @param seconds in the best iteration, since noise only ever adds
     * @param bytes allocated
     */
    record Cost(double seconds, double bytes) {}

    private Jmh() {}

    /** The parameters are JMH's, as name and value in turn. */
    static Cost run(Class<?> type, String method, List<String> flags, String... parameters) {
        RunResult result = run(
                options(type, method, flags, parameters).mode(Mode.AverageTime).addProfiler(GCProfiler.class));
        return new Cost(
                result.getPrimaryResult().getStatistics().getMin(),
                Objects.requireNonNull(result.getSecondaryResults().get("gc.alloc.rate.norm"))
                        .getStatistics()
                        .getMin());
    }

    /** The seconds of single calls, the slow ones too. */
    static Statistics sample(Class<?> type, String method, List<String> flags, String... parameters) {
        // Code that runs once a call needs thousands of calls to be compiled.
        return run(options(type, method, flags, parameters)
                        .mode(Mode.SampleTime)
                        .warmupIterations(30))
                .getPrimaryResult()
                .getStatistics();
    }

    private static ChainedOptionsBuilder options(
            Class<?> type, String method, List<String> flags, String... parameters) {
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include(type.getName() + "." + method + "$")
                .timeUnit(TimeUnit.SECONDS)
                .forks(1)
                // Long enough for the engine's trials of the vector kernels.
                .warmupIterations(flags.containsAll(VECTOR) ? 10 : 4)
                .warmupTime(TimeValue.milliseconds(500))
                .measurementIterations(8)
                .measurementTime(TimeValue.milliseconds(300))
                .jvmArgsPrepend("-Disopath.root=" + Program.ROOT)
                .jvmArgsAppend(flags.toArray(String[]::new))
                .shouldFailOnError(true)
                .output(Program.ROOT.resolve("bench/target/jmh.log").toString());
        for (int i = 0; i < parameters.length; i += 2) options.param(parameters[i], parameters[i + 1]);
        return options;
    }

    private static RunResult run(ChainedOptionsBuilder options) {
        try {
            return new Runner(options.build()).runSingle();
        } catch (RunnerException e) {
            throw new IllegalStateException(e);
        }
    }
}
