package dev.isopath.pricing.market;

import dev.isopath.pricing.internal.Require;
import dev.isopath.pricing.internal.text.NumberText;
import dev.isopath.pricing.terms.InvalidTermException;

/**
 * The parameters of Heston's model, in which the variance v of returns follows dv = kappa (theta - v) dt + xi sqrt(v)
 * dW. The Feller condition need not hold.
 *
 * @param v0 today's variance, a year: 0.04 is a volatility of 20%
 * @param kappa the rate at which the variance reverts, a year
 * @param theta the variance that it reverts to
 * @param xi the volatility of the variance
 * @param rho the correlation of dW with the returns
 */
public record Heston(double v0, double kappa, double theta, double xi, double rho) {
    public static final double HIGHEST_VARIANCE = 9;
    public static final double HIGHEST_KAPPA = 100;
    public static final double HIGHEST_XI = 10;

    public Heston {
        requireVariance("heston_v0", v0);
        Require.between("heston_kappa", kappa, 0, HIGHEST_KAPPA);
        requireVariance("heston_theta", theta);
        Require.between("heston_xi", xi, 0, HIGHEST_XI);
        Require.between("heston_rho", rho, -1, 1);
    }

    private static void requireVariance(String term, double value) {
        if (value >= 0 && value <= HIGHEST_VARIANCE) return;
        String rule = "between 0 and " + NumberText.of(HIGHEST_VARIANCE);
        throw new InvalidTermException(
                term,
                NumberText.broken(term, value, rule) + ". It is a variance, so write 0.04 for a volatility of 20%");
    }
}
