package dev.isopath.pricing.product;

import dev.isopath.pricing.internal.Require;
import dev.isopath.pricing.payoff.Cashflows;
import dev.isopath.pricing.payoff.Paths;
import dev.isopath.pricing.payoff.Product;
import dev.isopath.pricing.payoff.Timeline;

/**
 * A European option that a barrier knocks in or out. A knock-out pays its rebate if it is hit, at the hit or at expiry.
 * A knock-in pays its rebate at expiry if it is never hit.
 *
 * @param rebate cash a unit
 */
public record BarrierOption(EuropeanOption option, Knock knock, Barrier barrier, double rebate, Timing rebateTiming)
        implements Product {
    public BarrierOption {
        Require.notNegative("rebate", rebate);
        Require.that(
                knock == Knock.OUT || rebateTiming == Timing.EXPIRY,
                "rebate_timing",
                "a knock-in's rebate is paid if there is no hit, so rebate_timing must be expiry");
    }

    public static BarrierOption knockOut(EuropeanOption option, Barrier barrier) {
        return new BarrierOption(option, Knock.OUT, barrier, 0, Timing.EXPIRY);
    }

    public static BarrierOption knockIn(EuropeanOption option, Barrier barrier) {
        return new BarrierOption(option, Knock.IN, barrier, 0, Timing.EXPIRY);
    }

    public BarrierOption withRebate(double rebate, Timing timing) {
        return new BarrierOption(option, knock, barrier, rebate, timing);
    }

    @Override
    public Timeline timeline() {
        return barrier.addTo(option.timeline());
    }

    @Override
    public void pay(Paths paths, Cashflows out) {
        double[] rebates = paths.row(rebateTiming == Timing.EXPIRY ? rebate : 0);
        // An option that is dead or cannot pay reads no final price, so its value is known to be exact.
        if (paysOnlyItsRebate(paths)) out.pay(option.payment(), rebates);
        else if (knock == Knock.IN)
            Barrier.settle(out, option.payment(), barrier.survival(paths), rebates, option.payoff(paths));
        else Barrier.settle(out, option.payment(), barrier.survival(paths), option.payoff(paths), rebates);
        if (rebateTiming == Timing.HIT && rebate > 0) barrier.payAtHit(paths, out, rebate);
    }

    private boolean paysOnlyItsRebate(Paths paths) {
        if (knock == Knock.IN) return barrier.alreadyMissed(paths);
        return barrier.alreadyHit(paths) || (rebate == 0 && isStruckBeyondBarrier());
    }

    private boolean isStruckBeyondBarrier() {
        return barrier.watched().equals(option.underlying())
                && barrier.monitoring().end().equals(option.expiry())
                && (option.type() == OptionType.CALL
                        ? option.strike() >= barrier.upper()
                        : option.strike() <= barrier.lower());
    }
}
