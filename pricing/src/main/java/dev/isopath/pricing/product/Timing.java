package dev.isopath.pricing.product;

/** When cash that a barrier's hit triggers is paid. */
public enum Timing {
    /** At the hit: on the monitoring date, if the barrier is discrete. */
    HIT,
    /** On the trade's payment date. */
    EXPIRY
}
