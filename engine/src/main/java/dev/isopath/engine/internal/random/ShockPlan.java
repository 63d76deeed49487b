package dev.isopath.engine.internal.random;

/** How the shocks of a time grid are made. A plan is immutable, and each thread opens its own shocks from it. */
public interface ShockPlan {
    /** Box-Muller normals, step by step. */
    ShockPlan PSEUDO_RANDOM = (draws, source, factor) -> draws.stream(source, Purpose.STEPS);

    /** Opens one factor's shocks, given its name and its position among the trade's factors. */
    Shocks open(Draws draws, String source, int factor);

    /**
     * The same Brownian motion on a coarser grid, so that two step sizes can be compared path by path.
     *
     * @param fine this plan's times
     * @param coarse some of them, the first and the last included
     */
    default ShockPlan merged(double[] fine, double[] coarse) {
        return (draws, source, factor) -> new MergedShocks(
                open(draws, source, factor), fine, coarse, draws.scratch().keptRow());
    }
}
