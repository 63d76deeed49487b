package dev.isopath.pricing.internal.market;

import dev.isopath.pricing.payoff.Product;
import dev.isopath.pricing.payoff.Underlying;
import dev.isopath.pricing.product.AsianOption;
import dev.isopath.pricing.product.BarrierOption;
import dev.isopath.pricing.product.DigitalOption;
import dev.isopath.pricing.product.EuropeanOption;
import dev.isopath.pricing.product.LookbackOption;
import java.util.OptionalDouble;

/** Finds the strike at which a lognormal reads its volatility from a smile. */
public final class Strikes {
    private Strikes() {}

    /** Empty unless the product is a built-in option on one asset with a fixed strike. */
    public static OptionalDouble of(Product product) {
        if (product instanceof EuropeanOption o) return on(o.underlying(), OptionalDouble.of(o.strike()));
        if (product instanceof DigitalOption o) return on(o.underlying(), OptionalDouble.of(o.strike()));
        if (product instanceof AsianOption o) return on(o.underlying(), o.strike());
        if (product instanceof LookbackOption o) return on(o.underlying(), o.strike());
        if (product instanceof BarrierOption o
                && o.barrier().watched().equals(o.option().underlying())) {
            return of(o.option());
        }
        return OptionalDouble.empty();
    }

    private static OptionalDouble on(Underlying underlying, OptionalDouble strike) {
        if (underlying.members().size() > 1 || strike.isEmpty()) return OptionalDouble.empty();
        double weight = underlying.members().get(0).weight();
        boolean power = underlying.kind() == Underlying.Kind.GEOMETRIC;
        return OptionalDouble.of(
                power ? StrictMath.pow(strike.getAsDouble(), 1 / weight) : strike.getAsDouble() / weight);
    }
}
