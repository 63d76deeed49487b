package dev.isopath.pricing;

/** How far a price can be relied on. */
public enum Status {
    /** The error bar is sound, and within the tolerance if one was set. */
    OK,
    /** There is a price, but the tolerance was missed or the error bar cannot be trusted. */
    UNRESOLVED,
    /** Paid before today, and so worth 0. */
    EXPIRED
}
