package dev.isopath.pricing.internal.scenario;

import static dev.isopath.engine.internal.kernel.Rows.LANES;

import dev.isopath.engine.internal.kernel.Rows;
import dev.isopath.engine.internal.kernel.Scratch;
import dev.isopath.pricing.internal.run.Workers;
import dev.isopath.pricing.risk.Fan;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Draws up the fans of prices that reports show. */
final class FanCharts {
    private static final List<Double> PROBABILITIES = List.of(0.01, 0.05, 0.25, 0.5, 0.75, 0.95, 0.99);
    private static final int MOST_TIMES = 48;
    private static final int MOST_SCENARIOS = 2048;
    private static final int PATHS_SHOWN = 12;

    private FanCharts() {}

    static List<Fan> of(JointModel joint, List<String> names, int scenarios, Workers workers) {
        int steps = joint.grid().steps();
        int shown = Math.min(steps, MOST_TIMES);
        int[] nodes =
                IntStream.rangeClosed(0, shown).map(i -> i * steps / shown).toArray();
        int count = Math.min(scenarios, MOST_SCENARIOS);
        double[][][] prices = new double[names.size()][nodes.length][count];
        ScenarioStepper walker = new ScenarioStepper(joint, names, new Scratch());
        double[] row = Rows.create();
        for (int first = 0; first < count; first += LANES) {
            walker.start(first / LANES);
            for (int i = 0; i < nodes.length; i++) {
                workers.check();
                walker.advanceTo(nodes[i]);
                for (int asset = 0; asset < prices.length; asset++) {
                    walker.prices(asset, row);
                    System.arraycopy(row, 0, prices[asset][i], first, Math.min(LANES, count - first));
                }
            }
        }
        List<Double> times = Arrays.stream(nodes).mapToObj(joint.grid()::time).toList();
        return IntStream.range(0, names.size())
                .mapToObj(asset -> fan(names.get(asset), times, prices[asset]))
                .toList();
    }

    private static Fan fan(String name, List<Double> times, double[][] prices) {
        int count = prices[0].length;
        List<List<Double>> paths = IntStream.range(0, Math.min(count, PATHS_SHOWN))
                .mapToObj(path -> across(prices, path))
                .toList();
        for (double[] atOneTime : prices) Arrays.sort(atOneTime);
        List<Fan.Band> bands = PROBABILITIES.stream()
                .map(probability -> new Fan.Band(probability, across(prices, (int) (probability * count))))
                .toList();
        return new Fan(name, times, bands, paths);
    }

    private static List<Double> across(double[][] prices, int index) {
        return Arrays.stream(prices).map(atOneTime -> atOneTime[index]).toList();
    }
}
