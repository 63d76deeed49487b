package dev.isopath.api;

/** How a date such as 3/6/2025 is meant. */
public enum DateOrder {
    /** Day first: 3 June. */
    DMY,
    /** Month first: 6 March. */
    MDY
}
