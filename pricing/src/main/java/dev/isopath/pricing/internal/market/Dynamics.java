package dev.isopath.pricing.internal.market;

import dev.isopath.engine.internal.model.HestonMotion;
import dev.isopath.pricing.internal.smile.LocalFit;
import dev.isopath.pricing.internal.smile.LocalSurface;
import java.util.Optional;

/** How one asset's volatility behaves, and how the shifts of the Greeks move it. */
public sealed interface Dynamics {
    /** Empty where the shift is impossible. */
    Optional<Dynamics> withVolatilityShift(double shift);

    default Dynamics withRateShift(double shift) {
        return this;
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
    record Local(LocalFit fit, double spot, double volatilityShift, double rateShift) implements Dynamics {
        @Override
        public Optional<Dynamics> withVolatilityShift(double shift) {
            return Optional.of(new Local(fit, spot, volatilityShift + shift, rateShift));
        }

        @Override
        public Dynamics withRateShift(double shift) {
            return new Local(fit, spot, volatilityShift, rateShift + shift);
        }

        LocalSurface surface() {
            return fit.surface(volatilityShift, rateShift);
        }
    }

    /** Heston's variance. A shift of the volatility moves today's and the long-run one alike. */
    record Stochastic(HestonMotion.Parameters parameters) implements Dynamics {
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
