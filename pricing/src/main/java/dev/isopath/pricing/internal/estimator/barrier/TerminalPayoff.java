package dev.isopath.pricing.internal.estimator.barrier;

import dev.isopath.engine.internal.kernel.Normal;

/**
 * The payoff at expiry that a barrier switches on or off, in today's money: an option on the final price, and cash.
 *
 * @param sign 1 for a call and -1 for a put
 * @param units of the option, times its discount factor; 0 if there is no option
 */
public record TerminalPayoff(double sign, double strike, double units, double cash) {
    /** E[exp(power X); from &lt; X &lt; to, and some event], for a final log price of a level plus X. */
    public interface Mass {
        double of(double power, double from, double to);
    }

    /** Its value on an event. */
    public double value(double logLevel, Mass mass) {
        double value = cash == 0 ? 0 : cash * mass.of(0, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
        if (units == 0) return value;
        double exercise = StrictMath.log(strike) - logLevel;
        double from = sign > 0 ? exercise : Double.NEGATIVE_INFINITY;
        double to = sign > 0 ? Double.POSITIVE_INFINITY : exercise;
        double option = sign * (StrictMath.exp(logLevel) * mass.of(1, from, to) - strike * mass.of(0, from, to));
        return value + units * Math.max(0, option);
    }

    /** Its value if the final log price, of some mean and variance, ends between two distances from that mean. */
    public double valueBetween(double mean, double variance, double low, double high) {
        double deviation = Math.sqrt(variance);
        return value(
                mean,
                (power, from, to) -> Normal.scaledBetween(
                        power * power * variance / 2,
                        Math.max(from, low) / deviation - power * deviation,
                        Math.min(to, high) / deviation - power * deviation));
    }

    /** Its value come what may. */
    public double valueAnyway(double mean, double variance) {
        return valueBetween(mean, variance, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    }

    /** Whether the two hold the same option, or one holds none, so that they can be added. */
    boolean sharesOptionWith(TerminalPayoff other) {
        return units == 0 || other.units == 0 || (sign == other.sign && strike == other.strike);
    }

    /** This plus a multiple of another. */
    TerminalPayoff plus(double multiple, TerminalPayoff other) {
        TerminalPayoff option = units == 0 ? other : this;
        return new TerminalPayoff(
                option.sign, option.strike, units + multiple * other.units, cash + multiple * other.cash);
    }

    public TerminalPayoff plusCash(double more) {
        return new TerminalPayoff(sign, strike, units, cash + more);
    }

    /** A payoff that is worth at least this one's size on every path. */
    TerminalPayoff magnitude() {
        return new TerminalPayoff(sign, strike, Math.abs(units), Math.abs(cash));
    }
}
