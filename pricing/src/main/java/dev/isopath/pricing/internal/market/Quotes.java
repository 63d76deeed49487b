package dev.isopath.pricing.internal.market;

import dev.isopath.pricing.market.Asset;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * One asset's market data in years from today.
 *
 * @param volatility exact for a lognormal, and otherwise that of one which is like the asset at the money
 * @param dividends those after today and up to the trade's expiry, by ex-date
 */
public record Quotes(
        String name, double spot, Curve yield, VolatilityCurve volatility, List<Cash> dividends, Dynamics dynamics) {
    /** A cash dividend. */
    public record Cash(double time, double amount) {}

    static List<Cash> dividends(Asset asset, Optional<LocalDate> today, double expiry) {
        return asset.dividends().stream()
                .map(dividend -> new Cash(dividend.exDate().yearsFrom(today), dividend.amount()))
                .filter(cash -> cash.time > 0 && cash.time <= expiry && cash.amount > 0)
                .sorted(Comparator.comparingDouble(Cash::time).thenComparingDouble(Cash::amount))
                .toList();
    }

    Quotes withSpot(double spot) {
        return new Quotes(name, spot, yield, volatility, dividends, dynamics);
    }

    /** Empty where the shifted quotes would be impossible. */
    Optional<Quotes> withVolatilityShift(double shift) {
        // The lognormal likeness of another model only sizes bumps, so it need not follow them.
        if (dynamics instanceof Dynamics.Lognormal) {
            return volatility.plus(shift).map(curve -> new Quotes(name, spot, yield, curve, dividends, dynamics));
        }
        return dynamics.withVolatilityShift(shift).map(this::with);
    }

    Quotes withRateShift(double shift) {
        return with(dynamics.withRateShift(shift));
    }

    private Quotes with(Dynamics other) {
        return new Quotes(name, spot, yield, volatility, dividends, other);
    }

    /** How a message names an asset. */
    public static String label(String name) {
        return name.isEmpty() ? "the underlying" : name;
    }
}
