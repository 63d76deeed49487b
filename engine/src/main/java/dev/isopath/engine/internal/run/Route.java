package dev.isopath.engine.internal.run;

/** Decides where each range of paths that a {@link BlockRunner} is asked for gets tallied. */
public interface Route {
    Route HERE = (firstPath, endPath, stepsAPath, here) -> here.tally(firstPath, endPath);

    /** Runs the same estimators on this machine, over any range that starts at a block. */
    interface Local {
        Tally tally(long firstPath, long endPath);
    }

    Tally tally(long firstPath, long endPath, long stepsAPath, Local here);
}
