package dev.isopath.engine.internal.kernel;

import static java.lang.Math.fma;

/** The standard normal distribution of one number, for set-up code and closed forms. */
public final class Normal {
    private Normal() {}

    public static double density(double x) {
        return 0.3989422804014327 * StrictMath.exp(-0.5 * x * x);
    }

    public static double cdf(double x) {
        return x > 0 ? 1 - scaledTail(0, x) : scaledTail(0, -x);
    }

    /** P(low &lt; Z &lt; high), and 0 unless low is below high. */
    public static double between(double low, double high) {
        return scaledBetween(0, low, high);
    }

    /** exp(logScale) P(low &lt; Z &lt; high), which is finite where a huge factor meets a tiny chance. */
    public static double scaledBetween(double logScale, double low, double high) {
        if (!(low < high)) return 0;
        if (low >= 0) return scaledTail(logScale, low) - scaledTail(logScale, high);
        if (high <= 0) return scaledTail(logScale, -high) - scaledTail(logScale, -low);
        return StrictMath.exp(logScale) * (1 - scaledTail(0, -low) - scaledTail(0, high));
    }

    private static double scaledTail(double logScale, double x) {
        return x > 1e150 ? 0 : StrictMath.exp(fma(-0.5 * x, x, logScale)) * NormalRows.scaledTail(x);
    }
}
