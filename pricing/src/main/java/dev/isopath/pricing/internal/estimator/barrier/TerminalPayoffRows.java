package dev.isopath.pricing.internal.estimator.barrier;

import dev.isopath.engine.internal.kernel.Rows;
import dev.isopath.engine.internal.kernel.Scratch;

/** The value of a payoff on each path, over an interval of the final normal Z that is the path's own. */
final class TerminalPayoffRows {
    private final TerminalPayoff payoff;
    private final double deviation;
    private final Scratch scratch;
    private final double[] forwards;
    private final double[] exercise;
    private final double[] low;
    private final double[] high;
    private final double[] chance;

    /** The final log price is a mean, plus a path's start, plus deviation Z. */
    TerminalPayoffRows(TerminalPayoff payoff, double deviation, Scratch scratch) {
        this.payoff = payoff;
        this.deviation = deviation;
        this.scratch = scratch;
        forwards = scratch.keptRow();
        exercise = scratch.keptRow();
        low = scratch.keptRow();
        high = scratch.keptRow();
        chance = scratch.keptRow();
    }

    void startFrom(double mean, double[] starts) {
        if (payoff.units() == 0) return;
        Rows.affine(1, starts, mean + deviation * deviation / 2, forwards);
        scratch.kernels().exp(forwards, forwards);
        Rows.affine(-1 / deviation, starts, (StrictMath.log(payoff.strike()) - mean) / deviation, exercise);
    }

    /** values += weight x the payoff's value on from &lt; Z &lt; to, where from is not above to. */
    void add(double weight, double[] from, double[] to, double[] values) {
        if (payoff.cash() != 0) {
            scratch.normal().between(from, to, 0, chance);
            Rows.addScaled(weight * payoff.cash(), chance, values);
        }
        if (payoff.units() == 0) return;
        exercised(from, low);
        exercised(to, high);
        double held = weight * payoff.units() * payoff.sign();
        scratch.normal().between(low, high, deviation, chance);
        Rows.addProduct(held, forwards, chance, values);
        scratch.normal().between(low, high, 0, chance);
        Rows.addScaled(-held * payoff.strike(), chance, values);
    }

    private void exercised(double[] z, double[] out) {
        Rows.copy(z, out);
        if (payoff.sign() > 0) Rows.keepHighest(out, exercise);
        else Rows.keepLowest(out, exercise);
    }
}
