package dev.isopath.pricing.internal.market;

/**
 * How one asset's price moves, with times in years from today.
 *
 * @param volatility exact for a lognormal, and otherwise that of one which is like the asset at the money
 */
public record AssetModel(
        String name, double spot, ForwardCurve forward, VolatilityCurve volatility, Dynamics dynamics) {
    /** The same volatility on another forward. */
    AssetModel on(double otherSpot, ForwardCurve otherForward) {
        return new AssetModel(name, otherSpot, otherForward, volatility, dynamics);
    }

    /** How a message names an asset. */
    public static String label(String name) {
        return name.isEmpty() ? "the underlying" : name;
    }
}
