package dev.isopath.pricing;

/** How prices are estimated. */
public enum Method {
    /** The fastest method that reaches the tolerance: a formula, a grid or a simulation. With a fixed count of paths, no grid. */
    AUTO,
    /** The textbook job: Box-Muller shocks, every date simulated, the payoff as written, no variance reduction. */
    PLAIN,
    /** The best Monte Carlo estimator, or a formula, and never a grid: a check on {@link #AUTO}. */
    SIMULATE
}
