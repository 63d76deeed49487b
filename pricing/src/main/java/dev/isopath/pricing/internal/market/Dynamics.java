package dev.isopath.pricing.internal.market;

import dev.isopath.engine.internal.model.HestonMotion;
import dev.isopath.pricing.internal.smile.HestonTransform;
import dev.isopath.pricing.internal.smile.LocalFit;
import dev.isopath.pricing.internal.smile.LocalSurface;
import java.util.Optional;

/** How one asset's volatility behaves, and how the shifts of the Greeks move it. */
public sealed interface Dynamics {
    /** A fraction of the forward. */
    double NEGLIGIBLE = 1e-10;

    /** Empty where the shift is impossible. */
    Optional<Dynamics> withVolatilityShift(double shift);

    default Dynamics withRateShift(double shift) {
        return this;
    }

    /** The share of the log price's deviation over which its density changes shape, after some years. */
    default double narrowing(double years) {
        return 1;
    }

    /** A model under which options at different strikes have different volatilities. */
    sealed interface Smiling extends Dynamics {
        /** A bound on the undiscounted out-of-the-money option at a log strike, for a forward of 1, on today's market. */
        double mostTimeValue(double years, double k);
    }

    /** The volatility curve says it all. */
    record Lognormal() implements Dynamics {
        @Override
        public Optional<Dynamics> withVolatilityShift(double shift) {
            return Optional.of(this);
        }
    }

    /**
     * A volatility by time and price. A shift of the spot or of today leaves it as it is. One of the quotes or the rates
     * moves it so that it still fits the quotes.
     *
     * @param spot that the surface was fitted at
     */
    record Local(LocalFit fit, double spot, double volatilityShift, double rateShift) implements Smiling {
        @Override
        public Optional<Dynamics> withVolatilityShift(double shift) {
            return Optional.of(new Local(fit, spot, volatilityShift + shift, rateShift));
        }

        @Override
        public Dynamics withRateShift(double shift) {
            return new Local(fit, spot, volatilityShift, rateShift + shift);
        }

        /** The forward equation's relative error grows in the far wings. */
        @Override
        public double mostTimeValue(double years, double k) {
            return 2 * surface().timeValue(years, k) + NEGLIGIBLE;
        }

        LocalSurface surface() {
            return fit.surface(volatilityShift, rateShift);
        }
    }

    /** Heston's variance. A shift of the volatility moves today's and the long-run one alike. */
    record Stochastic(HestonMotion.Parameters parameters) implements Smiling {
        @Override
        public double narrowing(double years) {
            double share = 2 * parameters.peakWidth(years) / Math.sqrt(parameters.meanVariance(years));
            return share < 1 ? Math.max(share, 0.125) : 1;
        }

        @Override
        public double mostTimeValue(double years, double k) {
            HestonTransform.Values found =
                    HestonTransform.european(parameters, years).timeValues(new double[] {k}, NEGLIGIBLE);
            return found.values()[0] + found.error() + NEGLIGIBLE;
        }

        @Override
        public Optional<Dynamics> withVolatilityShift(double shift) {
            HestonMotion.Parameters p = parameters;
            double today = Math.sqrt(p.v0()) + shift;
            double longRun = Math.sqrt(p.theta()) + shift;
            if (today < 0 || longRun < 0) return Optional.empty();
            return Optional.of(new Stochastic(
                    new HestonMotion.Parameters(today * today, p.kappa(), longRun * longRun, p.xi(), p.rho())));
        }
    }
}
