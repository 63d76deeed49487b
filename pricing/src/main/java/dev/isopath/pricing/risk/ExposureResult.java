package dev.isopath.pricing.risk;

import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/**
 * A book's exposure through time.
 *
 * @param date the valuation date
 * @param profiles one a netting set and currency, in the order in which the book first names the sets
 * @param failures the trades that the profiles lack
 * @param fans of the underlyings that most trades are on
 * @param notes what a user should know of the scenarios, such as a repaired correlation
 */
public record ExposureResult(
        ExposureSettings settings,
        Optional<LocalDate> date,
        List<ExposureProfile> profiles,
        List<FailedTrade> failures,
        List<Fan> fans,
        List<String> notes) {
    /** A trade that could not be valued, and why. */
    public record FailedTrade(String id, String nettingSet, String message) {}

    public ExposureResult {
        profiles = List.copyOf(profiles);
        failures = List.copyOf(failures);
        fans = List.copyOf(fans);
        notes = List.copyOf(notes);
    }
}
