package dev.isopath.pricing.internal.run;

import dev.isopath.engine.internal.run.Route;
import dev.isopath.engine.internal.run.Tally;
import java.util.List;

/**
 * Lets a trade's run stop before a long range of paths, and go on later on any machine. A run is a pure function of its
 * trade, so running it again with the tallies that it has had so far brings it to the same point, with no path redone.
 */
public final class ResumedRoute implements Route {
    private final List<Tally> tallies;
    private final Route beyond;
    private int asked;

    /** Hands out these tallies in turn, then sends each further range on another route and adds its tally to them. */
    public ResumedRoute(List<Tally> tallies, Route beyond) {
        this.tallies = tallies;
        this.beyond = beyond;
    }

    @Override
    public Tally tally(long firstPath, long endPath, long stepsAPath, Local here) {
        if (asked == tallies.size()) tallies.add(beyond.tally(firstPath, endPath, stepsAPath, here));
        // The run adds to what it is given.
        return tallies.get(asked++).copy();
    }
}
