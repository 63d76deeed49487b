package dev.isopath.cli.options;

import dev.isopath.api.ScenarioMarket;
import dev.isopath.pricing.Settings;
import dev.isopath.pricing.risk.Measure;
import dev.isopath.pricing.risk.ScenarioSettings;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option of every command that can follow exchange rates. */
public final class CurrencyOption {
    @Option(
            names = "--currency",
            paramLabel = "CCY",
            order = 16,
            description = "Work in this one currency, through the market's exchange rates. Default: each in its own.")
    private @Nullable String currency;

    public Optional<String> name() {
        return Optional.ofNullable(currency);
    }

    public ScenarioSettings settings(ScenarioMarket market, Measure measure, Settings pricing) {
        return new ScenarioSettings(measure, name().map(market::conversion), pricing);
    }
}
