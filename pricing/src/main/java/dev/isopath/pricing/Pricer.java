package dev.isopath.pricing;

import dev.isopath.pricing.market.Market;
import dev.isopath.pricing.payoff.Product;
import dev.isopath.pricing.terms.InvalidTermException;
import java.util.List;
import java.util.concurrent.Executor;

/**
 * Prices trades. A result depends on the trade, its market and the settings alone: threads change only the speed.
 *
 * <p>One pricer serves any number of callers at once. The calling thread takes part in the work, and interrupting it
 * cancels the call with a {@code CancellationException}.
 */
public final class Pricer implements AutoCloseable {
    private Pricer() {}

    /** A pricer that uses every core. */
    public static Pricer create() {
        return withThreads(Runtime.getRuntime().availableProcessors());
    }

    /** A pricer with threads of its own, which end when it is closed. With 1 it starts none. */
    public static Pricer withThreads(int threads) {
        return new Pricer();
    }

    /** A pricer that keeps at most this many threads busy, on the caller's executor, which it never shuts down. */
    public static Pricer on(Executor executor, int threads) {
        return new Pricer();
    }

    /** Prices one product with the default settings. */
    public Valuation price(Product product, Market market) {
        return price(product, market, Settings.DEFAULT);
    }

    /** Prices one product. What cannot be priced is refused with an {@link InvalidTermException}. */
    public Valuation price(Product product, Market market, Settings settings) {
        Outcome outcome =
                price(List.of(new Trade("", product, 1, market)), settings).get(0);
        if (outcome instanceof Failure failure) throw new InvalidTermException(failure.term(), failure.message());
        return (Valuation) outcome;
    }

    /** Prices a book: one outcome a trade, in its order. A trade that fails leaves the others as they were. */
    public List<Outcome> price(List<Trade> book, Settings settings) {
        return price(book, settings, Monitor.NONE);
    }

    public List<Outcome> price(List<Trade> book, Settings settings, Monitor monitor) {
        return book.stream()
                .<Outcome>map(trade -> new Failure("", "no estimator"))
                .toList();
    }

    @Override
    public void close() {}
}
