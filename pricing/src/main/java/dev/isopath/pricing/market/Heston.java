package dev.isopath.pricing.market;

import dev.isopath.pricing.internal.Require;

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
        Require.between("heston_v0", v0, 0, HIGHEST_VARIANCE);
        Require.between("heston_kappa", kappa, 0, HIGHEST_KAPPA);
        Require.between("heston_theta", theta, 0, HIGHEST_VARIANCE);
        Require.between("heston_xi", xi, 0, HIGHEST_XI);
        Require.between("heston_rho", rho, -1, 1);
    }
}
