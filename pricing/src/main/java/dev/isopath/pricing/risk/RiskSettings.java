package dev.isopath.pricing.risk;

import dev.isopath.pricing.internal.Require;
import dev.isopath.pricing.internal.text.NumberText;
import dev.isopath.pricing.terms.Time;

/**
 * What a value at risk is asked for.
 *
 * @param scenarios how many
 * @param confidence 0.99 is 99%
 */
public record RiskSettings(Time horizon, int scenarios, double confidence, ScenarioSettings paths) {
    /** The most scenarios of one run. */
    public static final int MOST_SCENARIOS = 10_000_000;

    public RiskSettings {
        requireTail(scenarios, confidence);
    }

    /** 99% on 10,000 risk-neutral scenarios. */
    public static RiskSettings at(Time horizon) {
        return new RiskSettings(horizon, 10_000, 0.99, ScenarioSettings.DEFAULT);
    }

    public RiskSettings withScenarios(int scenarios) {
        return new RiskSettings(horizon, scenarios, confidence, paths);
    }

    public RiskSettings withConfidence(double confidence) {
        return new RiskSettings(horizon, scenarios, confidence, paths);
    }

    public RiskSettings withPaths(ScenarioSettings paths) {
        return new RiskSettings(horizon, scenarios, confidence, paths);
    }

    static void requireTail(int scenarios, double confidence) {
        Require.between("scenarios", scenarios, 2, MOST_SCENARIOS);
        Require.that(
                confidence >= 0.5 && confidence < 1,
                "confidence",
                "confidence is " + NumberText.of(confidence) + ": it must be from 0.5 to below 1, such as 0.99");
        long fewest = (long) Math.ceil(1 / (1 - confidence) - 1e-6);
        Require.that(
                scenarios >= fewest,
                "scenarios",
                scenarios + " scenarios leave none beyond a confidence of " + NumberText.of(confidence)
                        + ": run at least " + fewest);
    }
}
