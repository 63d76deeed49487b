package dev.isopath.pricing.risk;

import java.util.Objects;

/** Some consecutive scenarios. Its arrays are reused, so they are valid only until the consumer returns. */
public final class ScenarioBlock {
    private final int steps;
    private final double[][] prices;
    private long firstPath;
    private int paths;

    ScenarioBlock(int underlyings, int steps, int capacity) {
        this.steps = steps;
        prices = new double[underlyings][steps * capacity];
    }

    /** The number of its first scenario in the set, from 0. */
    public long firstPath() {
        return firstPath;
    }

    public int paths() {
        return paths;
    }

    /** One price. Each index counts from 0: in {@link ScenarioSet#underlyings}, this block, {@link ScenarioSet#times}. */
    public double price(int underlying, int path, int step) {
        return prices[underlying][Objects.checkIndex(path, paths) * steps + Objects.checkIndex(step, steps)];
    }

    /** One underlying's prices, at path x steps + step. The array is no copy, and may be longer than that needs. */
    public double[] prices(int underlying) {
        return prices[underlying];
    }

    void cover(long firstPath, int paths) {
        this.firstPath = firstPath;
        this.paths = paths;
    }
}
