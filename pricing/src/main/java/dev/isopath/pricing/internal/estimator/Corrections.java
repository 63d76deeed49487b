package dev.isopath.pricing.internal.estimator;

import dev.isopath.engine.internal.run.Estimator;
import java.util.List;

/** What ever finer time grids add to a simulation on a coarse one, which is level 0. */
public interface Corrections {
    /** The first level whose grid is fine enough for its bias to be judged by what it changed. */
    int fewestLevels();

    /** Whether a level is within the limits on steps. */
    boolean has(int level);

    int steps(int level);

    /**
     * A level's value less that of the one before, with the payoff's jumps smoothed over each of some widths, in standard
     * deviations. They must be run next to each other, in this order.
     */
    List<Estimator> estimators(int level, double... widths);
}
