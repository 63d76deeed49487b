package dev.isopath.pricing.internal.estimator;

import dev.isopath.pricing.internal.market.TradeMarket;
import java.util.function.BiFunction;
import java.util.function.ToDoubleBiFunction;

/**
 * One way of valuing one leg. Its choices are made once, and hold for that leg on shifted markets.
 *
 * @param plan for the whole leg, discounted
 */
public record LegValuer(String name, Smoothness smoothness, BiFunction<Leg, TradeMarket, Plan> plan) {
    /** The formula is for one unit, undiscounted. */
    public static LegValuer closedForm(double horizon, ToDoubleBiFunction<Leg, TradeMarket> formula) {
        return new LegValuer(
                Valuer.CLOSED_FORM,
                new Smoothness(Smoothness.Kind.EXACT, horizon),
                (leg, market) -> Plan.exact(leg.factor(market) * formula.applyAsDouble(leg, market)));
    }
}
