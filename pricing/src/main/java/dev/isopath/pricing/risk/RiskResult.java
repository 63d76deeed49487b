package dev.isopath.pricing.risk;

import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/**
 * A book's risk at a horizon.
 *
 * @param date the valuation date
 * @param trades one a position, in the book's order, failed ones included
 * @param totals one a currency, in alphabetical order
 * @param fans of the underlyings that most trades are on
 * @param notes what a user should know of the scenarios, such as a repaired correlation
 */
public record RiskResult(
        RiskSettings settings,
        Optional<LocalDate> date,
        List<RiskRow> trades,
        List<Total> totals,
        List<Fan> fans,
        List<String> notes) {
    /**
     * The sum of the positions that are reported in one currency.
     *
     * @param losses one a scenario, in the order of the scenarios; none where the row has no figures
     */
    public record Total(RiskRow row, List<Double> losses) {
        public Total {
            losses = List.copyOf(losses);
        }
    }

    public RiskResult {
        trades = List.copyOf(trades);
        totals = List.copyOf(totals);
        fans = List.copyOf(fans);
        notes = List.copyOf(notes);
    }
}
