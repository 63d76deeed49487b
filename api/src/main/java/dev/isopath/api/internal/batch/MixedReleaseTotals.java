package dev.isopath.api.internal.batch;

import dev.isopath.pricing.Total;
import dev.isopath.pricing.Totals;
import dev.isopath.pricing.Trade;
import dev.isopath.pricing.Valuation;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * {@link Totals} of rows that several releases may have priced.
 *
 * <p>Errors net replicate by replicate only within a release: two releases may use the same random numbers in different
 * ways, so how their errors are correlated is unknown. Each release's error is therefore found alone and these are
 * added, since sd(A + B) is at most sd(A) + sd(B) under any correlation.
 */
public final class MixedReleaseTotals {
    /** Every row's value, with the errors of this release's rows. */
    private final Totals all = new Totals();

    private final Map<String, Totals> otherReleases = new TreeMap<>();

    /** Adds a row, with the release that priced it if that is not this one. */
    public void add(Trade trade, Valuation valuation, Optional<String> otherRelease) {
        all.add(trade, otherRelease.isEmpty() ? valuation : Valuations.withoutNoise(valuation));
        otherRelease.ifPresent(release ->
                otherReleases.computeIfAbsent(release, unseen -> new Totals()).add(trade, valuation));
    }

    public void addFailure(Optional<String> currency) {
        all.addFailure(currency);
    }

    public List<Total> byCurrency() {
        Map<String, Double> otherErrors = new TreeMap<>();
        for (Totals release : otherReleases.values()) {
            for (Total total : release.byCurrency()) {
                otherErrors.merge(total.currency(), total.standardError(), Double::sum);
            }
        }
        return all.byCurrency().stream()
                .map(total -> new Total(
                        total.currency(),
                        total.value(),
                        total.standardError() + otherErrors.getOrDefault(total.currency(), 0.0),
                        total.trades(),
                        total.unresolved(),
                        total.failed()))
                .toList();
    }
}
