package dev.isopath.pricing.history;

import dev.isopath.pricing.Estimate;
import java.time.LocalDate;

/**
 * What its history says of one underlying. The errors take returns to be independent, though not normal.
 *
 * @param spot the last close, which is of {@code spotDate}
 * @param volatility of log returns, a year
 * @param drift the growth rate of the expected price, as {@link dev.isopath.pricing.market.Asset#drift} wants it
 * @param returns how many are behind the volatility
 * @param observationsAYear what the volatility was annualised by
 */
public record AssetEstimate(
        String name,
        double spot,
        LocalDate spotDate,
        Estimate volatility,
        Estimate drift,
        int returns,
        double observationsAYear) {}
