package dev.isopath.bench;

import dev.isopath.pricing.Method;
import dev.isopath.pricing.Pricer;
import dev.isopath.pricing.Settings;
import org.openjdk.jmh.util.Statistics;

/** One warm call of the library, on one thread and with no JVM flag, beside finmath-lib. */
final class LatencySuite {
    private static final String JOB = "monthly asian";
    private static final int PEER_PATHS = 16_384;

    private LatencySuite() {}

    static void measure(Table table) {
        Statistics calls = Jmh.sample(PricingBenchmark.class, "priceByDefault", Jmh.NO_FLAG, "job", JOB);
        double median = calls.getPercentile(50);
        table.figure("A 12-fixing Asian at the default tolerance, median ms", 1e3 * median);
        table.figure("Its 99th percentile, ms", 1e3 * calls.getPercentile(99));

        // finmath-lib's is the plain method, so it has that method's error. A run this short stays in the processor's
        // cache, which flatters it.
        double seconds = Jmh.run(PeerBenchmark.class, "finmath", Jmh.NO_FLAG, "dates", "12", "paths", "" + PEER_PATHS)
                .seconds();
        double toUnitError = seconds * Math.pow(EstimatorSuite.error(JOB, Method.PLAIN, PEER_PATHS), 2);
        double toTolerance = toUnitError / Math.pow(Settings.DEFAULT.tolerance() * Job.SPOT, 2);
        table.figure("finmath-lib to that tolerance, ms (extrapolated)", 1e3 * toTolerance);
        table.atLeast("Times sooner, at the median", toTolerance / median, 500);
        try (Pricer pricer = Pricer.create()) {
            double error = Job.named(JOB).price(pricer, Settings.DEFAULT).standardError();
            table.figure("The error that the call reports", error);
            table.figure("Times sooner than finmath-lib reaches that error", toUnitError / (error * error) / median);
        }
    }
}
