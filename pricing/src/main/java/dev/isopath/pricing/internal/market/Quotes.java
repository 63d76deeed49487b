package dev.isopath.pricing.internal.market;

import dev.isopath.pricing.market.Asset;
import dev.isopath.pricing.market.Volatility;
import dev.isopath.pricing.terms.InvalidTermException;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * One asset's market data in years from today.
 *
 * @param dividends those after today and up to the trade's expiry, by ex-date
 */
public record Quotes(String name, double spot, Curve yield, VolatilityCurve volatility, List<Cash> dividends) {
    /** A cash dividend. */
    public record Cash(double time, double amount) {}

    static Quotes of(Asset asset, Optional<LocalDate> today, double expiry, boolean moves) {
        String owner = label(asset.name());
        if (moves && asset.volatility().isEmpty()) {
            throw new InvalidTermException("volatility", "the market has no volatility for " + owner);
        }
        List<Cash> dividends = asset.dividends().stream()
                .map(dividend -> new Cash(dividend.exDate().yearsFrom(today), dividend.amount()))
                .filter(cash -> cash.time > 0 && cash.time <= expiry && cash.amount > 0)
                .sorted(Comparator.comparingDouble(Cash::time).thenComparingDouble(Cash::amount))
                .toList();
        return new Quotes(
                asset.name(),
                asset.spot(),
                Curve.of(asset.dividendYield(), today, "dividend_yield", owner),
                VolatilityCurve.of(asset.volatility().orElse(Volatility.flat(0)), today, owner),
                dividends);
    }

    /** How a message names an asset. */
    public static String label(String name) {
        return name.isEmpty() ? "the underlying" : name;
    }
}
