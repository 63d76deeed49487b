package dev.isopath.engine.internal.model;

import dev.isopath.engine.internal.kernel.Scratch;
import dev.isopath.engine.internal.random.Shocks;
import java.util.Arrays;

/** Takes one thread's blocks of paths through a model's steps, on some shocks. The caller owns the rows of log prices. */
public final class PathStepper {
    private final Model model;
    private final Model.Evolution evolution;
    private final Shocks[] shocks;
    private final double[][] shockRows;

    /** Takes the shocks of each of the model's factors. */
    public PathStepper(Model model, Shocks[] shocks, Scratch scratch) {
        this.model = model;
        this.shocks = shocks;
        evolution = model.evolution(scratch);
        shockRows = new double[shocks.length][];
    }

    /** Starts the block that the shocks are on, and fills each asset's first log price. */
    public void restart(double[][] logs) {
        for (Shocks factor : shocks) factor.restart();
        evolution.restart();
        for (int asset = 0; asset < logs.length; asset++) Arrays.fill(logs[asset], model.start(asset));
    }

    /** Steps must come in order, from 0. */
    public void advance(int step, double[][] from, double[][] to) {
        for (int factor = 0; factor < shocks.length; factor++) shockRows[factor] = shocks[factor].next();
        evolution.advance(step, shockRows, from, to);
    }

    public Model.Evolution evolution() {
        return evolution;
    }
}
