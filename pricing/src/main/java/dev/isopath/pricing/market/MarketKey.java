package dev.isopath.pricing.market;

import dev.isopath.pricing.terms.Time;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * The name of one number of a {@link Market}.
 *
 * @param name an underlying, a currency for a rate, or the pair "A;B" for a correlation, in alphabetical order
 * @param tenor a quote's expiry, a pillar's maturity or a dividend's ex-date; empty for a number that holds at all times
 * @param strike of a volatility quote; empty at the money
 */
public record MarketKey(Factor factor, String name, Optional<Time> tenor, OptionalDouble strike) {
    /** The kinds of number in a market. */
    public enum Factor {
        SPOT,
        VOLATILITY,
        /** A continuously compounded zero rate, also for a pillar that was given as a discount factor. */
        RATE,
        DIVIDEND_YIELD,
        /** All the cash of one ex-date. */
        DIVIDEND,
        CORRELATION,
        HESTON_V0,
        HESTON_KAPPA,
        HESTON_THETA,
        HESTON_XI,
        HESTON_RHO
    }

    /** A number with no tenor or strike, such as a spot or a flat rate. */
    public static MarketKey of(Factor factor, String name) {
        return new MarketKey(factor, name, Optional.empty(), OptionalDouble.empty());
    }

    /** A pillar, a dividend, or a volatility at the money. */
    public static MarketKey of(Factor factor, String name, Time tenor) {
        return new MarketKey(factor, name, Optional.of(tenor), OptionalDouble.empty());
    }

    /** The correlation of two underlyings, given in either order. */
    public static MarketKey correlation(String first, String second) {
        boolean ordered = String.CASE_INSENSITIVE_ORDER.compare(first, second) <= 0;
        return of(Factor.CORRELATION, ordered ? first + ";" + second : second + ";" + first);
    }
}
