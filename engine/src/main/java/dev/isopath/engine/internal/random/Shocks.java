package dev.isopath.engine.internal.random;

/** One factor's independent unit normals, a row for each time step. */
public interface Shocks {
    /** Gets ready for the first step of the block that the {@link Draws} are on. */
    default void restart() {}

    /** The next step's row. It is valid until the next call, and must not be written to. */
    double[] next();

    /** Whether the next row will stay valid through one more call, so that two steps can be taken at once. */
    default boolean hasPair() {
        return false;
    }

    /** Adds the log of each path's weight, if the shocks are drawn from a wider law than the true one. */
    default void addLogWeights(double[] logWeights) {}
}
