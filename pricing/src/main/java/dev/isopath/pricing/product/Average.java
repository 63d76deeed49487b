package dev.isopath.pricing.product;

/** How an Asian option averages its fixings. */
public enum Average {
    ARITHMETIC,
    GEOMETRIC
}
