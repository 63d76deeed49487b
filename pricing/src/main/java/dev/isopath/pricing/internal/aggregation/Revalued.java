package dev.isopath.pricing.internal.aggregation;

import dev.isopath.pricing.Valuation;
import dev.isopath.pricing.internal.revaluation.ScenarioValues;
import java.util.List;

/**
 * A whole position today and in the scenarios, in the currency of the results.
 *
 * @param units what today's price is multiplied by: the quantity and the exchange rate
 * @param samples one a date
 */
record Revalued(Valuation today, String currency, double units, List<ScenarioValues> samples) {
    double value() {
        return units * today.price() + 0.0;
    }
}
