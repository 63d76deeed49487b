package dev.isopath.pricing.risk;

/** How far a row of risk, exposure or stress can be relied on. */
public enum RiskStatus {
    /** The error bars are sound. */
    OK,
    /** There are figures, but a price missed its tolerance or too few scenarios lie in the tail. */
    UNRESOLVED,
    /** Paid before today, and so worth 0. */
    EXPIRED,
    /** A total or a netting set that lacks a trade that failed. */
    INCOMPLETE,
    /** There are no figures. */
    ERROR
}
