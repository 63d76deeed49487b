package dev.isopath.pricing.risk;

/** How prices drift in scenarios. Trades are always valued risk-neutrally. */
public enum Measure {
    /** Each price grows to its forward. */
    RISK_NEUTRAL,
    /** Each expected price grows at its asset's drift. */
    REAL_WORLD
}
