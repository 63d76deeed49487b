package dev.isopath.engine.internal.random;

import dev.isopath.engine.internal.kernel.Rows;
import dev.isopath.engine.internal.kernel.Scratch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * One Brownian motion on a fine grid and on a coarse one, a coarse step at a time. A third view reflects the fine path about
 * the coarse one. It has the fine path's law, and the two err on opposite sides (Giles and Szpruch, 2014).
 */
public final class RefinedShocks {
    private final Shocks source;
    private final Scratch scratch;
    private final List<double[]> fine = new ArrayList<>();
    private final double[] coarse;
    private final double[] reflected;
    private double[] weights = {};
    private int nextFine;
    private int nextReflected;

    public RefinedShocks(Shocks source, Scratch scratch) {
        this.source = source;
        this.scratch = scratch;
        coarse = scratch.keptRow();
        reflected = scratch.keptRow();
    }

    public void restart() {
        source.restart();
    }

    /** Draws the next coarse step, given the square root of each fine step's share of it. */
    public void draw(double[] roots) {
        weights = roots;
        Arrays.fill(coarse, 0);
        for (int i = 0; i < roots.length; i++) {
            if (i == fine.size()) fine.add(scratch.keptRow());
            Rows.copy(source.next(), fine.get(i));
            Rows.addScaled(roots[i], fine.get(i), coarse);
        }
        nextFine = 0;
        nextReflected = 0;
    }

    public double[] coarse() {
        return coarse;
    }

    public double[] nextFine() {
        return fine.get(nextFine++);
    }

    public double[] nextReflected() {
        Rows.affine(-1, fine.get(nextReflected), 0, reflected);
        Rows.addScaled(2 * weights[nextReflected++], coarse, reflected);
        return reflected;
    }
}
