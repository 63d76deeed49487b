package dev.isopath.pricing;

/** Follows a run, and can stop it. Any of the pricer's threads may call it, several at once. */
public interface Monitor {
    Monitor NONE = new Monitor() {};

    /** Reports the share of the book that is done, from 0 to 1. A trade's share is a forecast until it ends. */
    default void progress(double done) {}

    /** Hands over a trade's outcome as soon as it is known, with the trade's index in the list that is being priced. */
    default void finished(int trade, Outcome outcome) {}

    /** Asked between short pieces of work. Once true, the run ends in a {@code CancellationException}. */
    default boolean cancelled() {
        return false;
    }
}
