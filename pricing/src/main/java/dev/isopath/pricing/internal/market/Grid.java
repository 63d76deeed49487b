package dev.isopath.pricing.internal.market;

import java.util.Arrays;
import java.util.function.DoublePredicate;
import java.util.stream.DoubleStream;

/** The times at which paths are simulated, in years from today. Node 0 is today, and step i ends at node i + 1. */
public final class Grid {
    /** Times closer than this, a third of a millisecond, are one time. */
    public static final double SAME_TIME = 1e-11;

    /** The steps that the first refinement aims for. */
    private static final int COARSEST = 16;

    private final double[] times;

    /** Which steps lie in a continuous window. */
    private final boolean[] watched;

    private Grid(double[] times, boolean[] watched) {
        this.times = times;
        this.watched = watched;
    }

    /** A grid through today and those of some times that are after it. */
    public static Grid through(DoubleStream wanted, DoublePredicate inWindow) {
        double[] sorted = wanted.sorted().toArray();
        double[] times = new double[sorted.length + 1];
        int steps = 0;
        for (double time : sorted) {
            if (time > times[steps] + SAME_TIME) times[++steps] = time;
        }
        boolean[] watched = new boolean[steps];
        for (int step = 0; step < steps; step++) watched[step] = inWindow.test((times[step] + times[step + 1]) / 2);
        return new Grid(Arrays.copyOf(times, steps + 1), watched);
    }

    public int steps() {
        return watched.length;
    }

    public double time(int node) {
        return times[node];
    }

    public double end() {
        return times[steps()];
    }

    /** The times, starting from when the spot is seen. */
    public double[] from(double now) {
        double[] from = times.clone();
        from[0] = now;
        return from;
    }

    /** The node of a time that the grid was made through; 0 for today or earlier. */
    public int node(double time) {
        int found = Arrays.binarySearch(times, time - 2 * SAME_TIME);
        return Math.min(steps(), found >= 0 ? found : -found - 1);
    }

    /**
     * A grid with more steps, in the continuous windows or everywhere. Level 0 has about {@value #COARSEST} there, and
     * each level halves the steps of the one before.
     */
    public Grid refined(int level, boolean everywhere) {
        double span = 0;
        for (int step = 0; step < steps(); step++) {
            if (everywhere || watched[step]) span += times[step + 1] - times[step];
        }
        DoubleStream.Builder finer = DoubleStream.builder();
        for (int step = 0; step < steps(); step++) {
            double length = times[step + 1] - times[step];
            int pieces = everywhere || watched[step] ? (int) Math.ceil(COARSEST * length / span - 1e-9) << level : 1;
            for (int piece = 1; piece < pieces; piece++) finer.add(times[step] + length * piece / pieces);
            finer.add(times[step + 1]);
        }
        return through(finer.build(), time -> watched[Math.max(1, node(time)) - 1]);
    }
}
