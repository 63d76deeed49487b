package dev.isopath.bench;

import dev.isopath.pricing.Method;
import dev.isopath.pricing.Pricer;
import dev.isopath.pricing.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** What local volatility and Heston cost. Each time includes the pilot that chooses the steps, a twentieth of it. */
final class SmileSuite {
    private static final long PATHS = 262_144;
    private static final long PEER_PATHS = 16_384;
    private static final double STEPS = (double) PATHS * Job.DATES;

    private SmileSuite() {}

    static void measure(Table table) {
        List<Turns.Call> calls = new ArrayList<>(List.of(call("asian", Method.PLAIN)));
        for (Method method : List.of(Method.AUTO, Method.PLAIN))
            calls.addAll(List.of(call("local-vol asian", method), call("heston asian", method)));
        ToDoubleFunction<Turns.Call> seconds = Turns.seconds(calls);
        double lognormal = seconds.applyAsDouble(calls.get(0));
        table.figure("gbm: plain, ns a path-step", lognormal * 1e9 / STEPS);
        measure(table, seconds, "local-vol", lognormal, 2.5);
        double heston = measure(table, seconds, "heston", lognormal, 4);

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
    private static double measure(
            Table table, ToDoubleFunction<Turns.Call> seconds, String model, double lognormal, double target) {
        String job = model + " asian";
        double plain = seconds.applyAsDouble(call(job, Method.PLAIN));
        table.atMost(model + ": a plain path-step, over gbm's", plain / lognormal, target);
        double ratio = EstimatorSuite.error(job, Method.PLAIN, PATHS) / EstimatorSuite.error(job, Method.AUTO, PATHS);
        table.atLeast(
                model + ": efficiency of auto over plain",
                ratio * ratio * plain / seconds.applyAsDouble(call(job, Method.AUTO)),
                20);
        return plain;
    }

    private static Turns.Call call(String job, Method method) {
        return new Turns.Call(job, method, PATHS);
    }
}
