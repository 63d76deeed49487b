package dev.isopath.bench;

import dev.isopath.pricing.Method;
import dev.isopath.pricing.Pricer;
import dev.isopath.pricing.Settings;
import dev.isopath.pricing.Valuation;
import java.util.List;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One call of the public API. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init")
public class PricingBenchmark {
    @Param("asian")
    public String job;

    @Param("PLAIN")
    public Method method;

    @Param("65536")
    public long paths;

    @Param("1")
    public int threads;

    private Job trade;
    private Settings settings;
    private Pricer pricer;

    @Setup
    public void open() {
        trade = Job.named(job);
        settings = Settings.DEFAULT.withMethod(method).withPaths(paths);
        pricer = Pricer.withThreads(threads);
    }

    @TearDown
    public void close() {
        pricer.close();
    }

    @Benchmark
    public Valuation price() {
        return trade.price(pricer, settings);
    }

    @Benchmark
    public Valuation priceByDefault() {
        return trade.price(pricer, Settings.DEFAULT);
    }

    static Jmh.Cost cost(List<String> flags, String job, Method method, long paths, String... more) {
        Stream<String> given = Stream.of("job", job, "method", method.name(), "paths", Long.toString(paths));
        return Jmh.run(
                PricingBenchmark.class,
                "price",
                flags,
                Stream.concat(given, Stream.of(more)).toArray(String[]::new));
    }
}
