package dev.isopath.pricing;

/** How prices are estimated. */
public enum Method {
    /** The best estimator for each trade. */
    AUTO,
    /** The textbook job: Box-Muller shocks, every date simulated, the payoff as written, no variance reduction. */
    PLAIN
}
