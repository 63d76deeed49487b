package dev.isopath.pricing.internal.estimator;

import dev.isopath.engine.internal.model.HestonMotion;
import dev.isopath.pricing.internal.contract.Contract;
import dev.isopath.pricing.internal.contract.Watch;
import dev.isopath.pricing.internal.market.Dynamics;
import dev.isopath.pricing.internal.market.TradeMarket;
import dev.isopath.pricing.payoff.Product;
import dev.isopath.pricing.product.AsianOption;
import dev.isopath.pricing.product.Autocallable;
import dev.isopath.pricing.product.Barrier;
import dev.isopath.pricing.product.BarrierOption;
import dev.isopath.pricing.product.DigitalOption;
import dev.isopath.pricing.product.EuropeanOption;
import dev.isopath.pricing.product.Knock;
import dev.isopath.pricing.product.LookbackOption;
import dev.isopath.pricing.product.OptionType;
import dev.isopath.pricing.product.TouchOption;

/**
 * Under Heston the price's moments become infinite in time. A call's value then lies on paths too rare to be drawn, and
 * the paths that are drawn give no sign of it.
 */
public final class HeavyTail {
    /** While this moment is finite, a mean of many paths is still close to normal. */
    private static final double ORDER = 1.7;

    private HeavyTail() {}

    /** Whether a simulation of the trade may miss more than its error bar shows. */
    public static boolean hidesValue(Contract contract, TradeMarket market) {
        if (!(market.assets().get(0).dynamics() instanceof Dynamics.Stochastic heston)) return false;
        double last = contract.watches().stream().mapToDouble(Watch::end).max().orElse(0);
        return explosion(heston.parameters()) < last && !isBounded(contract.product(), contract, last);
    }

    /** The years in which B' = xi^2 B^2 / 2 - beta B + ORDER (ORDER - 1) / 2 takes B from 0 to infinity. */
    private static double explosion(HestonMotion.Parameters p) {
        double beta = p.kappa() - p.rho() * p.xi() * ORDER;
        double discriminant = beta * beta - p.xi() * p.xi() * ORDER * (ORDER - 1);
        double root = Math.sqrt(Math.abs(discriminant));
        if (discriminant < 0) return 2 * StrictMath.atan2(root, -beta) / root;
        if (beta >= 0) return Double.POSITIVE_INFINITY;
        return root == 0 ? -2 / beta : StrictMath.log((beta - root) / (beta + root)) / root;
    }

    private static boolean isBounded(Product product, Contract contract, double last) {
        if (product instanceof EuropeanOption o) return o.type() == OptionType.PUT;
        if (product instanceof AsianOption o)
            return o.type() == OptionType.PUT && o.strike().isPresent();
        if (product instanceof LookbackOption o)
            return o.type() == OptionType.PUT && o.strike().isPresent();
        if (product instanceof BarrierOption o) {
            Barrier barrier = o.barrier();
            boolean capped = o.knock() == Knock.OUT
                    && Double.isFinite(barrier.upper())
                    && contract.watch(barrier.watched(), barrier.monitoring()).end() >= last;
            return capped || o.option().type() == OptionType.PUT;
        }
        return product instanceof DigitalOption || product instanceof TouchOption || product instanceof Autocallable;
    }
}
