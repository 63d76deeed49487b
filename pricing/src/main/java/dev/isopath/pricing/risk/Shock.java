package dev.isopath.pricing.risk;

import dev.isopath.pricing.internal.Require;
import dev.isopath.pricing.internal.text.NumberText;
import dev.isopath.pricing.market.Volatility;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A named move of the market, made at once and today.
 *
 * @param all the move of every underlying that has none of its own
 * @param byUnderlying moves that take its place, by name in any letter case
 */
public record Shock(String name, Move all, Map<String, Move> byUnderlying) {
    /**
     * What happens to one underlying.
     *
     * @param spot relative: -0.1 is a fall of 10%
     * @param volatility added to every quote: 0.05 takes 20% to 25%
     * @param rate added to the whole curve that discounts the trades on it
     * @param dividendYield added to that curve, which for an exchange rate is the foreign currency's
     */
    public record Move(double spot, double volatility, double rate, double dividendYield) {
        public static final Move NONE = new Move(0, 0, 0);

        public Move {
            Require.that(
                    spot > -1 && spot <= 100,
                    "spot",
                    "a spot shock is " + NumberText.of(spot)
                            + ": it is relative, so it must be above -1 (-100%) and at most 100, such as -0.1 or -10%");
            Require.between("volatility", volatility, -Volatility.HIGHEST, Volatility.HIGHEST);
            Require.rate("rate", rate);
            Require.rate("dividend_yield", dividendYield);
        }

        public Move(double spot, double volatility, double rate) {
            this(spot, volatility, rate, 0);
        }
    }

    public Shock {
        Map<String, Move> moves = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        moves.putAll(byUnderlying);
        byUnderlying = Collections.unmodifiableMap(moves);
    }

    /** The same move of every underlying. */
    public static Shock of(String name, Move all) {
        return new Shock(name, all, Map.of());
    }

    /** One shock of every spot for each relative move, named as {@code spot -10%} is. */
    public static List<Shock> ladder(List<Double> moves) {
        return moves.stream()
                .map(move ->
                        of("spot " + (move > 0 ? "+" : "") + NumberText.of(100 * move, 12) + "%", new Move(move, 0, 0)))
                .toList();
    }

    public Shock with(String underlying, Move move) {
        Map<String, Move> moves = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        moves.putAll(byUnderlying);
        moves.put(underlying, move);
        return new Shock(name, all, moves);
    }

    public Move moveOf(String underlying) {
        return byUnderlying.getOrDefault(underlying, all);
    }
}
