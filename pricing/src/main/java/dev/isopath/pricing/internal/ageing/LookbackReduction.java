package dev.isopath.pricing.internal.ageing;

import static dev.isopath.engine.internal.kernel.Rows.LANES;

import dev.isopath.engine.internal.kernel.Rows;
import dev.isopath.pricing.Trade;
import dev.isopath.pricing.internal.contract.Contract;
import dev.isopath.pricing.internal.contract.Watch;
import dev.isopath.pricing.internal.market.TradeMarket;
import dev.isopath.pricing.payoff.Past;
import dev.isopath.pricing.product.LookbackOption;
import dev.isopath.pricing.terms.Schedule;
import dev.isopath.pricing.terms.Time;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * A lookback as a multiple of one on a spot of 1. With a floating strike, x is the extreme so far over the spot, and the
 * flag says that there is one. With a fixed strike, what the extreme has gained is certain, and x is the level that it
 * must now pass, over the spot.
 */
record LookbackReduction(LookbackOption option, Watch watch, TradeMarket market, double payment) implements Reduction {
    static Optional<Reduction> of(LookbackOption option, Contract contract, TradeMarket market) {
        if (market.hasCashDividends(0)) return Optional.empty();
        Watch watch = contract.watch(option.underlying(), option.monitoring());
        return Optional.of(new LookbackReduction(option, watch, market, contract.payment()));
    }

    @Override
    public void read(Lived lived, States out) {
        double side = option.takesHighest() ? 1 : -1;
        double[] x = out.x();
        lived.series(option.underlying(), option.monitoring()).extreme(side, x);
        double today = option.fromToday()
                ? lived.series(option.underlying(), Schedule.at(Time.TODAY)).knownPrice(0)
                : -side * Double.POSITIVE_INFINITY;
        double strike = option.strike().orElse(today);
        double discount = market.discount(payment) / market.discount(lived.time());
        Rows.copy(lived.spots(0), out.size());
        for (int p = 0; p < LANES; p++) {
            double level = side * Math.max(side * x[p], Math.max(side * today, side * strike));
            if (option.strike().isPresent()) out.fixed()[p] = discount * side * (level - strike);
            out.flag()[p] = Double.isFinite(level) ? 1 : 0;
            x[p] = Double.isFinite(level) ? level / out.size()[p] : 0;
        }
    }

    @Override
    public Trade aged(Rolled date, double x, boolean hasExtreme) {
        boolean fixed = option.strike().isPresent();
        return date.onUnitSpot(new LookbackOption(
                option.underlying(),
                option.type(),
                fixed ? OptionalDouble.of(x) : OptionalDouble.empty(),
                date.rest(watch),
                false,
                hasExtreme && !fixed ? new Past.Extreme(x) : Past.FROM_FIXINGS,
                date.expiry(),
                date.payment()));
    }

    @Override
    public boolean isPerUnitOfSpot() {
        return true;
    }
}
