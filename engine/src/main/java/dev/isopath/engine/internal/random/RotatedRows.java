package dev.isopath.engine.internal.random;

import static dev.isopath.engine.internal.kernel.Rows.LANES;

import dev.isopath.engine.internal.kernel.Scratch;

/**
 * Makes each row of a stream serve as many steps as a replicate has lanes, by passing its draws round those lanes.
 *
 * <p>A path never meets a draw twice, so its law is exact, and no draw leaves its replicate, so error bars hold. Paths
 * of one replicate do share draws, at different steps. That suits draws that seldom matter to a path.
 */
public final class RotatedRows implements Shocks {
    private final Shocks source;
    private final double[] rotated;
    private double[] row;
    private int turn;

    public RotatedRows(Shocks source, Scratch scratch) {
        this.source = source;
        rotated = scratch.keptRow();
        row = rotated;
    }

    @Override
    public void restart() {
        source.restart();
        turn = 0;
    }

    @Override
    public double[] next() {
        int by = turn;
        turn = (turn + Draws.REPLICATES) % LANES;
        if (by == 0) {
            row = source.next();
            return row;
        }
        System.arraycopy(row, by, rotated, 0, LANES - by);
        System.arraycopy(row, 0, rotated, LANES - by, by);
        return rotated;
    }
}
