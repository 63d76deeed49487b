package dev.isopath.pricing.internal.estimator;

import dev.isopath.pricing.internal.contract.Contract;
import dev.isopath.pricing.internal.market.TradeMarket;
import dev.isopath.pricing.payoff.Product;
import dev.isopath.pricing.product.AsianOption;
import dev.isopath.pricing.product.Average;
import dev.isopath.pricing.product.BarrierOption;
import dev.isopath.pricing.product.DigitalOption;
import dev.isopath.pricing.product.EuropeanOption;
import dev.isopath.pricing.product.LookbackOption;
import dev.isopath.pricing.product.TouchOption;
import java.util.Optional;

/** Chooses the specialised valuer of a trade, if it has one. Each is tested against the generic estimator. */
public final class Specialists {
    private Specialists() {}

    /** The trade's payoff must have been rehearsed, and found random. */
    public static Optional<Valuer> choose(Contract contract, TradeMarket market) {
        if (!market.isLognormal()) return HestonOptions.closedForm(contract, market);
        Product product = contract.product();
        if (product instanceof EuropeanOption option) return SumOption.european(option, contract, market);
        if (product instanceof AsianOption option) {
            return option.average() == Average.ARITHMETIC
                    ? SumOption.asian(option, contract, market)
                    : Formulas.geometricAsian(option, contract, market);
        }
        if (product instanceof BarrierOption option) return KnockOption.barrier(option, contract, market);
        if (product instanceof TouchOption option) return KnockOption.touch(option, contract, market);
        if (product instanceof DigitalOption option) return KnockOption.digital(option, contract, market);
        if (product instanceof LookbackOption option) return Formulas.continuousLookback(option, contract, market);
        return Optional.empty();
    }
}
