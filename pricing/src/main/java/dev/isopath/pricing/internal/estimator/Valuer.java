package dev.isopath.pricing.internal.estimator;

import dev.isopath.pricing.internal.market.TradeMarket;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/**
 * One way of valuing one trade. Its choices are made once, so that shifted markets are valued in the same way.
 *
 * @param name reported with the result
 * @param neverNegative whether the payoff is known to be 0 or more, so that noise below 0 can be dropped
 */
public record Valuer(String name, Smoothness smoothness, boolean neverNegative, Function<TradeMarket, Plan> plan) {
    static final String CLOSED_FORM = "closed-form";

    static Valuer closedForm(double horizon, ToDoubleFunction<TradeMarket> formula) {
        return new Valuer(
                CLOSED_FORM,
                new Smoothness(Smoothness.Kind.EXACT, horizon),
                true,
                market -> Plan.exact(formula.applyAsDouble(market)));
    }
}
