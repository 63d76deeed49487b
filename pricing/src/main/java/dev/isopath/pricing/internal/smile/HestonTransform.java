package dev.isopath.pricing.internal.smile;

import dev.isopath.engine.internal.kernel.Normal;
import dev.isopath.engine.internal.model.HestonMotion;
import org.hipparchus.complex.Complex;

/**
 * Options on exp(Y) under Heston's model, where Y is a weighted sum of the logs of price over forward at some times: one
 * time for a European, and the fixings for a geometric average.
 *
 * <p>E[exp(z Y)] is exp(A + B v0), with a Riccati equation for B between the times. Prices are Lewis's integral along z =
 * 1/2 + i w. That of a lognormal with the same variance is taken out, which removes the poles, and then the trapezium
 * rule converges geometrically.
 */
public final class HestonTransform {
    private static final double FIRST_STEP = 0.25;
    private static final int MOST_POINTS = 1 << 18;
    /** The integral is cut by this many e-folds of the frequency at the latest. */
    private static final double FARTHEST = 18;

    /**
     * Undiscounted values, one a strike, where exp(Y) is scaled to have a mean of 1.
     *
     * @param error a bound on that of each
     */
    @SuppressWarnings("ArrayRecordComponent")
    public record Values(double[] values, double error) {}

    private final HestonMotion.Parameters p;
    private final double[] lengths;
    private final double[] exposures;
    private final double logMean;
    private final double variance;

    /** Takes the lengths of the intervals from today on, and the weight of the logs at or after the end of each. */
    public HestonTransform(HestonMotion.Parameters parameters, double[] lengths, double[] exposures) {
        p = parameters;
        this.lengths = lengths;
        this.exposures = exposures;
        logMean = cumulant(Complex.ONE).getReal();
        variance = Math.max(1e-18, -8 * (cumulant(new Complex(0.5)).getReal() - logMean / 2));
    }

    public static HestonTransform european(HestonMotion.Parameters parameters, double years) {
        return new HestonTransform(parameters, new double[] {years}, new double[] {1});
    }

    /** log E[exp(Y)]. */
    public double logMean() {
        return logMean;
    }

    /** The values of the out-of-the-money options at some log strikes. */
    public Values timeValues(double[] logStrikes, double tolerance) {
        Values found = integrate(logStrikes, false, tolerance);
        for (int i = 0; i < logStrikes.length; i++) {
            found.values[i] = Math.max(0, TimeValue.of(logStrikes[i], Math.sqrt(variance)) - found.values[i]);
        }
        return found;
    }

    /** The probability of ending above a log strike if side is 1, and below it if side is -1. */
    public Values probability(double side, double logStrike, double tolerance) {
        Values found = integrate(new double[] {logStrike}, true, tolerance);
        double lognormal = Normal.cdf(-side * (logStrike + variance / 2) / Math.sqrt(variance));
        found.values[0] = Math.max(0, Math.min(1, lognormal + side * found.values[0]));
        return found;
    }

    /** Over u, where w = sinh(u) / standard deviation. The step is halved until that changes nothing. */
    private Values integrate(double[] logStrikes, boolean digital, double tolerance) {
        double[] sums = new double[logStrikes.length];
        double step = FIRST_STEP;
        add(0, 0.5, logStrikes, digital, sums);
        int points = 0;
        double tail;
        do {
            tail = add(++points * step, 1, logStrikes, digital, sums);
        } while ((tail > tolerance / 10 || points * step < 2.5) && points * step < FARTHEST);
        double change;
        do {
            double[] between = new double[sums.length];
            for (int i = 0; i < points; i++) add((i + 0.5) * step, 1, logStrikes, digital, between);
            step /= 2;
            points *= 2;
            change = 0;
            for (int i = 0; i < sums.length; i++) {
                change = Math.max(change, step * Math.abs(between[i] - sums[i]));
                sums[i] += between[i];
            }
        } while (change > tolerance && (long) points * lengths.length < MOST_POINTS);
        for (int i = 0; i < sums.length; i++) sums[i] *= step;
        return new Values(sums, Math.max(change, tail));
    }

    /** Adds one point's terms, and gives the size of the largest that it could have been. */
    private double add(double u, double weight, double[] logStrikes, boolean digital, double[] sums) {
        double unit = 1 / Math.sqrt(variance);
        double w = unit * StrictMath.sinh(u);
        Complex z = new Complex(0.5, w);
        double poles = w * w + 0.25;
        Complex moment = cumulant(z).subtract(z.multiply(logMean)).exp();
        double lognormal = StrictMath.exp(-variance * poles / 2);
        Complex kernel = (digital ? z.conjugate() : Complex.ONE).multiply(unit * StrictMath.cosh(u) / Math.PI / poles);
        Complex term = moment.subtract(lognormal).multiply(kernel);
        double largest = 0;
        for (int i = 0; i < sums.length; i++) {
            double k = logStrikes[i];
            double size = StrictMath.exp(digital ? -k / 2 : k / 2);
            double turned = term.getReal() * StrictMath.cos(w * k) + term.getImaginary() * StrictMath.sin(w * k);
            sums[i] += weight * size * turned;
            largest = Math.max(largest, size);
        }
        return largest * (moment.norm() + lognormal) * kernel.norm();
    }

    /**
     * log E[exp(z Y)]. Over an interval B' = xi^2 B^2 / 2 - beta B + q, which is solved around the root that attracts.
     * That form never crosses the logarithm's branch cut, and holds as xi goes to 0.
     */
    private Complex cumulant(Complex z) {
        Complex a = Complex.ZERO;
        Complex b = Complex.ZERO;
        double halfXiSquared = p.xi() * p.xi() / 2;
        for (int i = lengths.length - 1; i >= 0; i--) {
            Complex power = z.multiply(exposures[i]);
            Complex q = power.multiply(power.subtract(1)).multiply(0.5);
            if (q.isZero() && b.isZero()) continue;
            Complex beta = power.multiply(-p.rho() * p.xi()).add(p.kappa());
            Complex d =
                    beta.multiply(beta).subtract(q.multiply(4 * halfXiSquared)).sqrt();
            Complex sum = beta.add(d);
            Complex root = beta.getReal() > 0
                    ? q.multiply(2).divide(sum)
                    : beta.subtract(d).divide(2 * halfXiSquared);
            Complex lasting = expm1Over(d.multiply(-lengths[i])).multiply(lengths[i]);
            Complex faded = d.multiply(lasting);
            Complex gap = b.subtract(root).multiply(lasting);
            Complex bend = gap.multiply(-halfXiSquared);
            a = a.add(
                    root.multiply(lengths[i]).add(gap.multiply(log1pOver(bend))).multiply(p.kappa() * p.theta()));
            b = b.subtract(b.multiply(faded))
                    .add(root.multiply(faded.add(bend)))
                    .divide(bend.add(1));
        }
        return a.add(b.multiply(p.v0()));
    }

    /** (exp(x) - 1) / x. */
    private static Complex expm1Over(Complex x) {
        if (!isSmall(x)) return x.exp().subtract(1).divide(x);
        Complex series = Complex.ONE;
        for (int n = 8; n >= 2; n--)
            series = series.multiply(x).multiply(1.0 / n).add(1);
        return series;
    }

    /** log(1 + x) / x. */
    private static Complex log1pOver(Complex x) {
        if (!isSmall(x)) return x.add(1).log().divide(x);
        Complex series = Complex.ZERO;
        for (int n = 11; n >= 1; n--) series = series.multiply(x).negate().add(1.0 / n);
        return series;
    }

    private static boolean isSmall(Complex x) {
        return Math.abs(x.getReal()) + Math.abs(x.getImaginary()) < 0.04;
    }
}
