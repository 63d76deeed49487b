package dev.isopath.pricing.internal.ageing;

import dev.isopath.engine.internal.kernel.Rows;
import dev.isopath.pricing.Trade;
import dev.isopath.pricing.internal.contract.Contract;
import dev.isopath.pricing.payoff.Past;
import dev.isopath.pricing.payoff.Product;
import dev.isopath.pricing.product.Barrier;
import dev.isopath.pricing.product.BarrierOption;
import dev.isopath.pricing.product.DigitalOption;
import dev.isopath.pricing.product.EuropeanOption;
import dev.isopath.pricing.product.Timing;
import dev.isopath.pricing.product.TouchOption;
import dev.isopath.pricing.terms.Schedule;
import java.util.Optional;
import java.util.stream.DoubleStream;

/**
 * Europeans, digitals, barriers and touches: x is the log of the spot less its dividends, and the flag is a hit.
 *
 * @param atHit cash that the barrier pays at its hit
 */
record SpotReduction(Contract contract, Optional<Barrier> barrier, double atHit, boolean withCashReceived)
        implements Reduction {
    static Optional<Reduction> of(Contract contract, boolean withCashReceived) {
        Product product = contract.product();
        if (product instanceof BarrierOption option) {
            double atHit = option.rebateTiming() == Timing.HIT ? option.rebate() : 0;
            return Optional.of(new SpotReduction(contract, Optional.of(option.barrier()), atHit, withCashReceived));
        }
        if (product instanceof TouchOption touch) {
            double atHit = touch.timing() == Timing.HIT ? touch.payout() : 0;
            return Optional.of(new SpotReduction(contract, Optional.of(touch.barrier()), atHit, withCashReceived));
        }
        return product instanceof EuropeanOption || product instanceof DigitalOption
                ? Optional.of(new SpotReduction(contract, Optional.empty(), 0, withCashReceived))
                : Optional.empty();
    }

    @Override
    public void read(Lived lived, States out) {
        if (barrier.isPresent()) {
            Barrier levels = barrier.get();
            LivedSeries watched = lived.series(levels.watched(), levels.monitoring());
            Splice.paidAtHit(watched, levels.lower(), levels.upper(), withCashReceived, out.fixed(), out.flag());
            Rows.affine(atHit, out.fixed(), 0, out.fixed());
            watched.alive(levels.lower(), levels.upper(), true, out.flag());
            Rows.affine(-1, out.flag(), 1, out.flag());
        }
        lived.spotsLessDividends(0, out.x());
        lived.kernels().log(out.x(), out.x());
    }

    @Override
    public Trade aged(Rolled date, double x, boolean hit) {
        return date.withDividends(aged(date, hit), StrictMath.exp(x));
    }

    @Override
    public boolean isPerUnitOfSpot() {
        return false;
    }

    /** Only a barrier can confine the value to a narrow band, and such a band ends at one of its levels. */
    @Override
    public DoubleStream features(Rolled date) {
        return barrier.stream()
                .flatMapToDouble(levels -> DoubleStream.of(levels.lower(), levels.upper()))
                .map(level -> StrictMath.log(level - date.escrow()));
    }

    private Product aged(Rolled date, boolean hit) {
        Product product = contract.product();
        if (product instanceof EuropeanOption option) return aged(option, date);
        if (product instanceof DigitalOption digital) {
            return new DigitalOption(
                    digital.underlying(),
                    digital.type(),
                    digital.strike(),
                    digital.payout(),
                    date.expiry(),
                    date.payment());
        }
        Barrier old = barrier.orElseThrow();
        Schedule rest = date.rest(contract.watch(old.watched(), old.monitoring()));
        Barrier aged = new Barrier(old.watched(), old.lower(), old.upper(), rest, new Past.Knocked(hit));
        if (product instanceof BarrierOption option) {
            return new BarrierOption(
                    aged(option.option(), date), option.knock(), aged, option.rebate(), option.rebateTiming());
        }
        TouchOption touch = (TouchOption) product;
        return new TouchOption(touch.knock(), aged, touch.payout(), touch.timing(), date.expiry(), date.payment());
    }

    private static EuropeanOption aged(EuropeanOption option, Rolled date) {
        return new EuropeanOption(option.underlying(), option.type(), option.strike(), date.expiry(), date.payment());
    }
}
