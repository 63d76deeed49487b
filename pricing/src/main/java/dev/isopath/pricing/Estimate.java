package dev.isopath.pricing;

/** A number and its standard error, which includes any known bias. An error of 0 means that the number is exact. */
public record Estimate(double value, double standardError) {
    /** An exact multiple of it. */
    public Estimate times(double factor) {
        return new Estimate(factor * value, Math.abs(factor) * standardError);
    }
}
