package dev.isopath.pricing.internal.estimator;

import static dev.isopath.pricing.internal.market.TradeMarket.logLessEscrow;

import dev.isopath.pricing.internal.contract.Contract;
import dev.isopath.pricing.internal.contract.Watch;
import dev.isopath.pricing.internal.market.Grid;
import dev.isopath.pricing.internal.market.TradeMarket;
import dev.isopath.pricing.payoff.Underlying;
import dev.isopath.pricing.product.Barrier;
import dev.isopath.pricing.product.BarrierOption;
import dev.isopath.pricing.product.TouchOption;

/**
 * The bias of a continuous barrier on one lognormal asset with cash dividends. Its levels are taken as straight over a
 * step, and they bend a little as the dividends earn interest. That is far too little for a pilot run to measure.
 */
final class DividendBias {
    /** Moving a level by a share of a step's deviation moves the price by less than this many such shares of a path's. */
    private static final double SENSITIVITY = 2;

    private DividendBias() {}

    /** As a fraction of the deviation of a path's value; infinity for any other trade. */
    static double bound(Contract contract, TradeMarket market, Grid grid) {
        if (contract.product() instanceof BarrierOption option) return bound(option.barrier(), contract, market, grid);
        if (contract.product() instanceof TouchOption touch) return bound(touch.barrier(), contract, market, grid);
        return Double.POSITIVE_INFINITY;
    }

    private static double bound(Barrier barrier, Contract contract, TradeMarket market, Grid grid) {
        Watch watch = contract.watch(barrier.watched(), barrier.monitoring());
        if (watch.basket().kind() != Underlying.Kind.SINGLE) return Double.POSITIVE_INFINITY;
        int asset = watch.basket().asset(0);
        double[] times = grid.from(0);
        double[] clock = market.variances(asset, times);
        double worst = 0;
        for (int step = grid.node(watch.start()); step < grid.node(watch.end()); step++) {
            double start = market.escrow(asset, times[step], false);
            double middle = market.escrow(asset, (times[step] + times[step + 1]) / 2, false);
            double end = market.escrow(asset, times[step + 1], true);
            double bend = bend(barrier.lower(), start, middle, end) + bend(barrier.upper(), start, middle, end);
            if (bend > 0) worst = Math.max(worst, bend / Math.sqrt(clock[step + 1] - clock[step]));
        }
        return SENSITIVITY * worst;
    }

    /** How far a level is from a straight line at the middle of a step, given the dividends' value there and at the ends. */
    private static double bend(double level, double start, double middle, double end) {
        if (Double.isInfinite(level)) return 0;
        return Math.abs(logLessEscrow(level, middle) - (logLessEscrow(level, start) + logLessEscrow(level, end)) / 2);
    }
}
