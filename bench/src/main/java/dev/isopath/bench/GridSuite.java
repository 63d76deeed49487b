package dev.isopath.bench;

import dev.isopath.pricing.Pricer;
import dev.isopath.pricing.Settings;
import dev.isopath.pricing.Valuation;
import java.util.List;

/** A warm continuous down-and-out on the grid, on one core, against QuantLib's grid at its fastest setting for the same error. */
final class GridSuite {
    /** The lognormal's formula with every level raised by 100, from data/cases/smile. */
    private static final double DISPLACED_PRICE = 6.390951487;

    private static final long NANOSECONDS = 8_000_000_000L;

    private GridSuite() {}

    static void measure(Table table) {
        try (Pricer pricer = Pricer.withThreads(1)) {
            race(table, pricer, "local-vol", DISPLACED_PRICE, 1e-5);
            double converged = Job.named("heston barrier")
                    .price(pricer, Settings.DEFAULT.withTolerance(2e-7))
                    .price();
            race(table, pricer, "heston", converged, 1e-4);
            race(table, pricer, "heston", converged, 1e-5);
        }
    }

    private static void race(Table table, Pricer pricer, String model, double right, double tolerance) {
        Job job = Job.named(model + " barrier");
        String label = model + " to " + tolerance * 1e4 + "bp";
        Settings settings = Settings.DEFAULT.withTolerance(tolerance);
        double ours = Double.POSITIVE_INFINITY;
        for (long begun = System.nanoTime(); System.nanoTime() - begun < NANOSECONDS; ) {
            long start = System.nanoTime();
            job.price(pricer, settings);
            ours = Math.min(ours, (System.nanoTime() - start) / 1e9);
        }
        Valuation valuation = job.price(pricer, settings);
        table.atMost(label + ": our miss", Math.abs(valuation.price() - right), tolerance * Job.SPOT);
        table.figure(label + ": our time, ms", 1e3 * ours);
        List<String> words = Program.peer("quantlib-grid", model, right, tolerance * Job.SPOT)
                .output();
        double theirs = Double.parseDouble(words.get(0));
        table.figure(
                label + ": QuantLib on " + words.get(1) + " steps and " + words.get(2) + " prices, ms", 1e3 * theirs);
        table.atMost(label + ": our time over QuantLib's", ours / theirs, 0.5);
    }
}
