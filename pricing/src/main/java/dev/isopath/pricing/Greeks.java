package dev.isopath.pricing;

import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Plain derivatives of one long unit's price. The lists have one entry an asset, in the order in which the product
 * names them.
 *
 * @param delta per 1 of spot
 * @param gamma per 1 of spot, squared
 * @param vega per 1.00 of volatility, added to every quote
 * @param rho per 1.00 of rate, added to the whole curve
 * @param theta per year as today advances, with the spot, the contract's dates and the forward curves held
 */
public record Greeks(List<Estimate> delta, List<Estimate> gamma, List<Estimate> vega, Estimate rho, Estimate theta) {
    public Greeks {
        delta = List.copyOf(delta);
        gamma = List.copyOf(gamma);
        vega = List.copyOf(vega);
    }

    Greeks times(double factor) {
        UnaryOperator<List<Estimate>> scaled =
                members -> members.stream().map(member -> member.times(factor)).toList();
        return new Greeks(
                scaled.apply(delta), scaled.apply(gamma), scaled.apply(vega), rho.times(factor), theta.times(factor));
    }
}
