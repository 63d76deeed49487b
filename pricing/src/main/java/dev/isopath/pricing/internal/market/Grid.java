package dev.isopath.pricing.internal.market;

import java.util.Arrays;
import java.util.function.DoublePredicate;
import java.util.function.IntUnaryOperator;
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
        double whole = span;
        return divided(step -> everywhere || watched[step]
                ? (int) Math.ceil(COARSEST * (times[step + 1] - times[step]) / whole - 1e-9) << level
                : 1);
    }

    /** This grid and those of some further times that lie within it. */
    Grid with(DoubleStream more) {
        return keepingWindows(
                DoubleStream.concat(Arrays.stream(times), more.filter(time -> time < end() - 2 * SAME_TIME)));
    }

    Grid withStepsOfAtMost(double years) {
        return divided(step -> (int) Math.ceil((times[step + 1] - times[step]) / years - 1e-9));
    }

    private Grid divided(IntUnaryOperator piecesOfStep) {
        DoubleStream.Builder finer = DoubleStream.builder();
        for (int step = 0; step < steps(); step++) {
            double length = times[step + 1] - times[step];
            int pieces = piecesOfStep.applyAsInt(step);
            for (int piece = 1; piece < pieces; piece++) finer.add(times[step] + length * piece / pieces);
            finer.add(times[step + 1]);
        }
        return keepingWindows(finer.build());
    }

    private Grid keepingWindows(DoubleStream finer) {
        return through(finer, time -> watched[Math.max(1, node(time)) - 1]);
    }
}
