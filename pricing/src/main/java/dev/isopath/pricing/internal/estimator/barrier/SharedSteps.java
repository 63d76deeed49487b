package dev.isopath.pricing.internal.estimator.barrier;

import dev.isopath.engine.internal.random.BrownianBridge;
import dev.isopath.engine.internal.random.Draws;
import dev.isopath.engine.internal.random.Shocks;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * One thread's row for each step of a bridge, read in time order. A bridge's shocks depend only on the proportions of
 * its clock of variance, which most shifted markets keep. Those read the rows that the price has made.
 */
final class SharedSteps {
    /** Shares of the whole variance that differ by less than this differ by round-off. */
    private static final double SAME_SHARE = 1e-14;

    /** Makes a step's row from its shocks and the row before, which starts at 0 and may be the same array. */
    interface Maker {
        void make(int step, double[] shocks, double[] before, double[] row);
    }

    private final double[] clock;
    private final Shocks shocks;
    private final Maker maker;
    private final Draws draws;

    /** With one reader there is one row, which stays in the cache. */
    private double[][] rows = {};

    private int readers;
    private long block = -1;
    private int made;

    SharedSteps(double[] clock, Shocks shocks, Maker maker, Draws draws) {
        this.clock = clock;
        this.shocks = shocks;
        this.maker = maker;
        this.draws = draws;
    }

    /** The first steps that were offered on a bridge if these are in proportion to them. Call before the first block. */
    SharedSteps orFirstOn(BrownianBridge bridge) {
        SharedSteps first = draws.shared(bridge, SharedSteps.class, () -> this);
        boolean inProportion = IntStream.range(0, clock.length)
                .allMatch(node -> Math.abs(share(clock, node) - share(first.clock, node)) < SAME_SHARE);
        SharedSteps chosen = inProportion ? first : this;
        chosen.readers++;
        return chosen;
    }

    /** The deviation of a reader's own clock, over that of the clock on which the rows are made. */
    double stretchTo(double[] own) {
        return Math.sqrt(variance(own) / variance(clock));
    }

    void restart() {
        if (rows.length == 0) {
            rows = new double[readers > 1 ? clock.length - 1 : 1][];
            Arrays.setAll(rows, step -> draws.scratch().keptRow());
        }
        if (readers > 1 && block == draws.block()) return;
        block = draws.block();
        made = 0;
        shocks.restart();
        Arrays.fill(rows[rows.length - 1], 0);
    }

    /** The first reader of a block must ask for every step. */
    double[] row(int step) {
        double[] row = rows[step % rows.length];
        if (step == made) {
            maker.make(step, shocks.next(), rows[Math.floorMod(step - 1, rows.length)], row);
            made++;
        }
        return row;
    }

    private static double share(double[] clock, int node) {
        return (clock[node] - clock[0]) / variance(clock);
    }

    private static double variance(double[] clock) {
        return clock[clock.length - 1] - clock[0];
    }
}
