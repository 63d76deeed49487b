package dev.isopath.pricing.internal.formula;

import dev.isopath.engine.internal.kernel.Normal;

/** Black's formula for two jointly lognormal amounts, of which either may be constant. */
public final class Black {
    private Black() {}

    /** E[max(X - Y, 0)], given their means and the variance of log(X / Y). */
    public static double exchange(double meanX, double meanY, double variance) {
        if (!(variance > 0) || meanX == 0 || meanY == 0) return Math.max(meanX - meanY, 0);
        double standardDeviation = Math.sqrt(variance);
        double d = StrictMath.log(meanX / meanY) / standardDeviation;
        return meanX * Normal.cdf(d + standardDeviation / 2) - meanY * Normal.cdf(d - standardDeviation / 2);
    }
}
