package dev.isopath.bench;

import dev.isopath.pricing.Method;
import dev.isopath.pricing.Pricer;
import dev.isopath.pricing.Settings;
import java.util.List;

/** What local volatility and Heston cost. Each time includes the pilot that chooses the steps, a twentieth of it. */
final class SmileSuite {
    private static final long PATHS = 262_144;
    private static final long PEER_PATHS = 16_384;
    private static final double STEPS = (double) PATHS * Job.DATES;

    private SmileSuite() {}

    static void measure(Table table) {
        double lognormal = seconds("asian", Method.PLAIN);
        table.figure("gbm: plain, ns a path-step", lognormal * 1e9 / STEPS);
        measure(table, "local-vol", lognormal, 2.5);
        double heston = measure(table, "heston", lognormal, 4);

        List<String> words = Program.peer("quantlib-heston", PEER_PATHS).output();
        double theirs = Double.parseDouble(words.get(0)) * PATHS / PEER_PATHS;
        table.figure("heston: QuantLib, ns a path-step", theirs * 1e9 / STEPS);
        table.atLeast("heston: times faster than QuantLib", theirs / heston, 20);
        try (Pricer pricer = Pricer.create()) {
            double price =
                    Job.named("heston asian").price(pricer, Settings.DEFAULT).price();
            double gap = (Double.parseDouble(words.get(1)) - price) / Double.parseDouble(words.get(2));
            table.between("heston: QuantLib's price less ours, in its standard errors", gap, -4, 4);
        }
    }

    /** Gives the plain method's seconds. */
    private static double measure(Table table, String model, double lognormal, double target) {
        String job = model + " asian";
        double plain = seconds(job, Method.PLAIN);
        table.atMost(model + ": a plain path-step, over gbm's", plain / lognormal, target);
        double ratio = EstimatorSuite.error(job, Method.PLAIN, PATHS) / EstimatorSuite.error(job, Method.AUTO, PATHS);
        table.atLeast(model + ": efficiency of auto over plain", ratio * ratio * plain / seconds(job, Method.AUTO), 20);
        return plain;
    }

    private static double seconds(String job, Method method) {
        return PricingBenchmark.cost(Jmh.VECTOR, job, method, PATHS).seconds();
    }
}
