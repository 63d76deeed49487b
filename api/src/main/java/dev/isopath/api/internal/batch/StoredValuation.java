package dev.isopath.api.internal.batch;

import dev.isopath.pricing.Estimate;
import dev.isopath.pricing.Greeks;
import dev.isopath.pricing.Status;
import dev.isopath.pricing.Valuation;
import java.util.List;
import java.util.Optional;

/**
 * A valuation as a checkpoint holds it. The names of these components are the keys in files that users keep, so they
 * stay as they are when {@link Valuation} changes.
 */
record StoredValuation(
        String status,
        String message,
        double price,
        double standardError,
        String currency,
        long paths,
        String method,
        Optional<StoredGreeks> greeks,
        StoredNoise noise) {

    static StoredValuation of(Valuation valuation) {
        return new StoredValuation(
                valuation.status().name(),
                valuation.message(),
                valuation.price(),
                valuation.standardError(),
                valuation.currency(),
                valuation.paths(),
                valuation.method(),
                valuation.greeks().map(StoredGreeks::of),
                new StoredNoise(
                        valuation.noise().replicates(), valuation.noise().bias()));
    }

    Valuation restore() {
        return new Valuation(
                Status.valueOf(status),
                message,
                price,
                standardError,
                currency,
                paths,
                method,
                greeks.map(StoredGreeks::restore),
                new Valuation.Noise(noise.replicates(), noise.bias()));
    }

    record StoredNoise(List<Double> replicates, double bias) {}

    record StoredEstimate(double value, double standardError) {
        static StoredEstimate of(Estimate estimate) {
            return new StoredEstimate(estimate.value(), estimate.standardError());
        }

        Estimate restore() {
            return new Estimate(value, standardError);
        }
    }

    record StoredGreeks(
            List<StoredEstimate> delta,
            List<StoredEstimate> gamma,
            List<StoredEstimate> vega,
            StoredEstimate rho,
            StoredEstimate theta) {
        static StoredGreeks of(Greeks greeks) {
            return new StoredGreeks(
                    greeks.delta().stream().map(StoredEstimate::of).toList(),
                    greeks.gamma().stream().map(StoredEstimate::of).toList(),
                    greeks.vega().stream().map(StoredEstimate::of).toList(),
                    StoredEstimate.of(greeks.rho()),
                    StoredEstimate.of(greeks.theta()));
        }

        Greeks restore() {
            return new Greeks(
                    delta.stream().map(StoredEstimate::restore).toList(),
                    gamma.stream().map(StoredEstimate::restore).toList(),
                    vega.stream().map(StoredEstimate::restore).toList(),
                    rho.restore(),
                    theta.restore());
        }
    }
}
