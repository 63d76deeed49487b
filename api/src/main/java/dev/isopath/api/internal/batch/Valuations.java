package dev.isopath.api.internal.batch;

import dev.isopath.pricing.Greeks;
import dev.isopath.pricing.Valuation;
import java.util.Optional;

/** Copies of a valuation with one part changed. */
public final class Valuations {
    private Valuations() {}

    /** Adds a remark, which may be empty, to the message. */
    public static Valuation withRemark(Valuation valuation, String remark) {
        String separator = valuation.message().isEmpty() || remark.isEmpty() ? "" : "; ";
        return copy(valuation, valuation.message() + separator + remark, valuation.greeks(), valuation.noise());
    }

    public static Valuation withGreeks(Valuation valuation, Optional<Greeks> greeks) {
        return copy(valuation, valuation.message(), greeks, valuation.noise());
    }

    static Valuation withoutNoise(Valuation valuation) {
        return copy(valuation, valuation.message(), valuation.greeks(), Valuation.Noise.NONE);
    }

    private static Valuation copy(Valuation of, String message, Optional<Greeks> greeks, Valuation.Noise noise) {
        return new Valuation(
                of.status(),
                message,
                of.price(),
                of.standardError(),
                of.currency(),
                of.paths(),
                of.method(),
                greeks,
                noise);
    }
}
