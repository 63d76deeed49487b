package dev.isopath.pricing.internal;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;

/** A book's sums, one a currency. Amounts in different currencies are never added, and a failed trade marks its total. */
public final class ByCurrency<S> {
    /**
     * One currency's sum.
     *
     * @param failed the trades that it lacks, counting those whose currency is not known
     */
    public record Entry<S>(String currency, S sum, long failed) {}

    private final Supplier<S> empty;
    private final Map<String, S> sums = new TreeMap<>();
    private final Map<String, Long> failures = new HashMap<>();
    private long failedInAnyCurrency;

    public ByCurrency(Supplier<S> empty) {
        this.empty = empty;
    }

    public S in(String currency) {
        return sums.computeIfAbsent(currency, unseen -> empty.get());
    }

    /** Counts a trade that has no value. If its currency is not known, every total is incomplete. */
    public void addFailure(Optional<String> currency) {
        if (currency.isEmpty()) {
            failedInAnyCurrency++;
            return;
        }
        var unused = in(currency.get());
        failures.merge(currency.get(), 1L, Long::sum);
    }

    /** In alphabetical order. */
    public List<Entry<S>> entries() {
        return sums.entrySet().stream()
                .map(sum -> new Entry<>(
                        sum.getKey(), sum.getValue(), failures.getOrDefault(sum.getKey(), 0L) + failedInAnyCurrency))
                .toList();
    }

    /** The same, but a book that has only failures of no known currency still gets a total, which has no name. */
    public List<Entry<S>> entriesOrUnnamed() {
        return sums.isEmpty() && failedInAnyCurrency > 0
                ? List.of(new Entry<>("", empty.get(), failedInAnyCurrency))
                : entries();
    }
}
