package dev.isopath.pricing.risk;

import dev.isopath.pricing.Settings;
import java.util.Optional;

/**
 * What scenarios depend on besides the market and their dates.
 *
 * @param conversion the currency of the results, whose risk-neutral measure then serves every asset; if empty, each
 *     asset has the measure of its own currency, and results are by currency
 * @param pricing the seed, and how trades are valued
 */
public record ScenarioSettings(Measure measure, Optional<Conversion> conversion, Settings pricing) {
    public static final ScenarioSettings DEFAULT =
            new ScenarioSettings(Measure.RISK_NEUTRAL, Optional.empty(), Settings.DEFAULT);

    public ScenarioSettings withMeasure(Measure measure) {
        return new ScenarioSettings(measure, conversion, pricing);
    }

    public ScenarioSettings withConversion(Conversion conversion) {
        return new ScenarioSettings(measure, Optional.of(conversion), pricing);
    }

    public ScenarioSettings withPricing(Settings pricing) {
        return new ScenarioSettings(measure, conversion, pricing);
    }
}
