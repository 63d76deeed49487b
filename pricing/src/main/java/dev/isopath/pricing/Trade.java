package dev.isopath.pricing;

import dev.isopath.pricing.internal.Require;
import dev.isopath.pricing.market.Market;
import dev.isopath.pricing.payoff.Product;

/**
 * A position, with the market that it is valued on. Most books share one market.
 *
 * @param quantity negative for a short position
 */
public record Trade(String id, Product product, double quantity, Market market) {
    public Trade {
        Require.finite("quantity", quantity);
    }
}
