package dev.isopath.pricing.market;

import dev.isopath.pricing.internal.Require;
import dev.isopath.pricing.terms.Time;
import java.util.List;
import java.util.OptionalDouble;

/**
 * Black implied volatility, a year: 0.2 is 20%. Total variance is linear from today through the quoted expiries, and
 * the last volatility holds beyond them.
 */
public sealed interface Volatility {
    /** The highest volatility accepted. */
    double HIGHEST = 10;

    static Volatility flat(double volatility) {
        return new Flat(volatility);
    }

    /** Quotes in any order. */
    static Volatility of(List<Quote> quotes) {
        return new Quoted(quotes);
    }

    /** One volatility for every expiry. */
    record Flat(double volatility) implements Volatility {
        public Flat {
            Require.between("volatility", volatility, 0, HIGHEST);
        }
    }

    /** Volatilities that vary with expiry, and perhaps with strike.  */
    record Quoted(List<Quote> quotes) implements Volatility {
        public Quoted {
            Require.that(!quotes.isEmpty(), "volatility", "a volatility curve needs at least one quote");
            quotes = List.copyOf(quotes);
        }
    }

    /** The volatility of one option. With no strike it is at the money. */
    record Quote(Time expiry, OptionalDouble strike, double volatility) {
        public Quote {
            strike.ifPresent(level -> Require.positive("strike", level));
            Require.between("volatility", volatility, 0, HIGHEST);
        }

        public static Quote atTheMoney(Time expiry, double volatility) {
            return new Quote(expiry, OptionalDouble.empty(), volatility);
        }
    }
}
