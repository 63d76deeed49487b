package dev.isopath.pricing.payoff;

/**
 * A contract: what it looks at, and what it pays. It knows nothing of models, threads or discounting.
 *
 * <p>An implementation must be immutable, since many threads call it at once. Its price has the same bits everywhere
 * if it takes {@code exp}, {@code log} and {@code pow} from {@link StrictMath}, not {@link Math}.
 */
public interface Product {
    /** Everything that {@link #pay} will ask for. */
    Timeline timeline();

    /** Pays one long unit on one block of paths. Each path's cash must depend on that path alone. */
    void pay(Paths paths, Cashflows out);
}
