package dev.isopath.pricing.internal.path;

/** What a payoff turns out to use of its paths in a dry run on one block. The choice of estimator rests on it. */
public final class PathUsage {
    private boolean random;
    private boolean approximate;
    private long bridges;

    /** Whether it read anything random. If not, every path pays the same and the value is exact. */
    public boolean isRandom() {
        return random;
    }

    /**
     * Whether shorter steps would change the value. What happens between two dates is exact for one quantity of one lognormal,
     * but two such quantities are drawn as if they were independent.
     */
    public boolean isApproximate() {
        return random && (approximate || bridges > 1);
    }

    void random() {
        random = true;
    }

    void approximate() {
        approximate = true;
    }

    void bridge() {
        bridges++;
    }
}
