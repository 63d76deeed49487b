package dev.isopath.engine.internal.random;

import dev.isopath.engine.internal.kernel.Rows;
import java.util.Arrays;

/** Adds the shocks of short steps into those of the longer steps that they make up. */
final class MergedShocks implements Shocks {
    private final Shocks shocks;
    private final double[] fine;
    private final double[] coarse;
    private final double[] sum;
    private int fineStep;
    private int coarseStep;

    MergedShocks(Shocks shocks, double[] fine, double[] coarse, double[] row) {
        this.shocks = shocks;
        this.fine = fine;
        this.coarse = coarse;
        this.sum = row;
    }

    @Override
    public void restart() {
        shocks.restart();
        fineStep = 0;
        coarseStep = 0;
    }

    @Override
    public double[] next() {
        double length = coarse[coarseStep + 1] - coarse[coarseStep];
        coarseStep++;
        Arrays.fill(sum, 0);
        for (; fine[fineStep] < coarse[coarseStep]; fineStep++) {
            Rows.addScaled(Math.sqrt((fine[fineStep + 1] - fine[fineStep]) / length), shocks.next(), sum);
        }
        return sum;
    }
}
