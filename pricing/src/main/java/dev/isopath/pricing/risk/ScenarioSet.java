package dev.isopath.pricing.risk;

import static dev.isopath.engine.internal.kernel.Rows.LANES;

import dev.isopath.engine.internal.kernel.Rows;
import dev.isopath.engine.internal.kernel.Scratch;
import dev.isopath.pricing.Monitor;
import dev.isopath.pricing.Settings;
import dev.isopath.pricing.internal.Require;
import dev.isopath.pricing.internal.run.Resources;
import dev.isopath.pricing.internal.run.Workers;
import dev.isopath.pricing.internal.scenario.JointModel;
import dev.isopath.pricing.internal.scenario.ScenarioStepper;
import dev.isopath.pricing.internal.smile.SurfaceCache;
import dev.isopath.pricing.market.Market;
import dev.isopath.pricing.terms.InvalidTermException;
import dev.isopath.pricing.terms.Limits;
import dev.isopath.pricing.terms.Time;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Joint paths of every asset of a market, at even steps to a horizon. Path k depends on the market, the settings and k
 * alone, so any range can be made by itself, on any machine. A set is immutable and holds no paths.
 */
public final class ScenarioSet {
    /** The most steps times underlyings of one path. */
    public static final int MOST_PRICES_A_PATH = 4_000_000;

    /** Ranges that start and end at multiples of this waste no work. */
    public static final int PATHS_AT_ONCE = LANES;

    /** A block aims at this many prices, which stay in the processor's cache. */
    private static final int USUAL_PRICES = 1 << 17;

    /** The share of the heap that blocks may take between them. */
    private static final double SHARE_OF_HEAP = 0.15;

    private final ScenarioSettings settings;
    private final List<String> underlyings;
    private final double[] times;
    private final JointModel joint;

    private ScenarioSet(Market market, double horizon, int steps, ScenarioSettings settings) {
        this.settings = settings;
        times = IntStream.rangeClosed(1, steps)
                .mapToDouble(step -> step == steps ? horizon : horizon * step / steps)
                .toArray();
        joint = new JointModel(market, settings, times, new SurfaceCache());
        underlyings = joint.requireJoint(market.assets().keySet());
    }

    /** A market that lacks anything that the paths need is refused with an {@link InvalidTermException}. */
    public static ScenarioSet of(Market market, Time horizon, int steps, ScenarioSettings settings) {
        Require.that(!market.assets().isEmpty(), "underlying", "the market has no assets");
        Require.between(
                "steps",
                steps,
                1,
                Math.min(Limits.DATES, MOST_PRICES_A_PATH / market.assets().size()));
        return new ScenarioSet(market, JointModel.years(horizon, market.date()), steps, settings);
    }

    public ScenarioSettings settings() {
        return settings;
    }

    /** In alphabetical order, whatever their letter case. */
    public List<String> underlyings() {
        return underlyings;
    }

    /** Years from today to each step. Today is not one of them. */
    public List<Double> times() {
        return Arrays.stream(times).boxed().toList();
    }

    /** What a user should know of the paths, such as a repaired correlation. */
    public List<String> notes() {
        return joint.notes();
    }

    /** Hands a range of paths, counted from 0, to a consumer, in order. It all runs on the calling thread. */
    public void generate(long firstPath, long paths, Consumer<ScenarioBlock> blocks) {
        generate(firstPath, paths, new Resources(Runnable::run, 1, () -> false).call(Monitor.NONE), blocks);
    }

    void generate(long firstPath, long paths, Workers workers, Consumer<ScenarioBlock> blocks) {
        Require.between("first-path", (double) firstPath, 0, (double) Settings.MOST_PATHS);
        Require.between("paths", (double) paths, 0, (double) Settings.MOST_PATHS);
        long pricesAPath = (long) times.length * underlyings.size();
        long room = (long) (Runtime.getRuntime().maxMemory() * SHARE_OF_HEAP) / (Double.BYTES * pricesAPath);
        int size = (int) Long.highestOneBit(Math.max(1, Math.min(room, Math.max(LANES, USUAL_PRICES / pricesAPath))));
        int atOnce = (int) Math.max(1, Math.min(room / size, workers.loop().threads()));
        List<Maker> makers = new ArrayList<>();
        long end = firstPath + paths;
        for (long next = firstPath; next < end; ) {
            int count = 0;
            for (; count < atOnce && next < end; count++) {
                if (count == makers.size()) makers.add(new Maker((int) Math.min(size, paths)));
                long stop = Math.min(end, (next / size + 1) * size);
                makers.get(count).block.cover(next, (int) (stop - next));
                next = stop;
            }
            workers.loop().forEach(count, () -> item -> makers.get(item).fill(workers));
            for (Maker maker : makers.subList(0, count)) blocks.accept(maker.block);
            workers.progress((double) (next - firstPath) / paths);
        }
    }

    /** A block, and the walker that refills it. */
    private final class Maker {
        private final ScenarioBlock block;
        private final ScenarioStepper walker = new ScenarioStepper(joint, underlyings, new Scratch());
        private final double[] row = Rows.create();

        Maker(int capacity) {
            block = new ScenarioBlock(underlyings.size(), times.length, capacity);
        }

        void fill(Workers workers) {
            long end = block.firstPath() + block.paths();
            for (long path = block.firstPath(); path < end; path = (path / LANES + 1) * LANES) {
                int lane = (int) (path % LANES);
                int lanes = (int) Math.min(LANES - lane, end - path);
                walker.start(path / LANES);
                for (int step = 0; step < times.length; step++) {
                    workers.check();
                    walker.advanceTo(joint.grid().node(times[step]));
                    int at = (int) (path - block.firstPath()) * times.length + step;
                    for (int asset = 0; asset < underlyings.size(); asset++) {
                        walker.prices(asset, row);
                        double[] prices = block.prices(asset);
                        for (int p = 0; p < lanes; p++) prices[at + p * times.length] = row[lane + p];
                    }
                }
            }
        }
    }
}
