package dev.isopath.engine.internal.kernel;

import static dev.isopath.engine.internal.kernel.Rows.LANES;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One thread's kernels and working rows. Rows are lent and taken back, so the steady state allocates nothing. */
public final class Scratch {
    /** The heap that a row takes, with its header and a reference to it. */
    public static final long ROW_BYTES = 8L * LANES + 24;

    /** Rows that stay for the next job: enough for a daily trade of some years. */
    private static final int ROWS_RETAINED = 2048;

    private final Kernels kernels = new Kernels();
    private final NormalRows normal = new NormalRows(kernels);
    private final List<double[]> working = new ArrayList<>();
    private final List<double[]> kept = new ArrayList<>();
    private int workingInUse;
    private int keptInUse;

    public Kernels kernels() {
        return kernels;
    }

    public NormalRows normal() {
        return normal;
    }

    /** A row with anything in it, lent until a {@link #release} to an earlier mark. */
    public double[] row() {
        return lend(working, workingInUse++);
    }

    public double[] row(double value) {
        double[] row = row();
        Arrays.fill(row, value);
        return row;
    }

    /** A row that is lent until the job ends. */
    public double[] keptRow() {
        return lend(kept, keptInUse++);
    }

    public int mark() {
        return workingInUse;
    }

    /** Takes back the working rows lent since a mark. */
    public void release(int mark) {
        workingInUse = mark;
    }

    /** Takes back every row, and lets go of those that only a very large job needed. */
    public void endJob() {
        workingInUse = 0;
        keptInUse = 0;
        for (List<double[]> rows : List.of(working, kept)) {
            rows.subList(Math.min(ROWS_RETAINED, rows.size()), rows.size()).clear();
        }
    }

    private static double[] lend(List<double[]> rows, int index) {
        if (index == rows.size()) rows.add(Rows.create());
        return rows.get(index);
    }
}
