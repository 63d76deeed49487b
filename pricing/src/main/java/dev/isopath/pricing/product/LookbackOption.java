package dev.isopath.pricing.product;

import dev.isopath.pricing.internal.Require;
import dev.isopath.pricing.payoff.ObservedPrices;
import dev.isopath.pricing.payoff.Past;
import dev.isopath.pricing.payoff.TermSheet;
import dev.isopath.pricing.payoff.Underlying;
import dev.isopath.pricing.payoff.Value;
import dev.isopath.pricing.terms.Schedule;
import dev.isopath.pricing.terms.Time;
import java.util.OptionalDouble;

/**
 * An option on the highest or lowest price seen. With a fixed strike K a call pays max(highest - K, 0) and a put
 * max(K - lowest, 0). With a floating strike a call pays max(S - lowest, 0) and a put max(highest - S, 0), where S is
 * the price at expiry.
 *
 * @param strike empty for a floating strike
 * @param fromToday whether today's price starts the extreme although the schedule does not have it, as in a new trade
 */
public record LookbackOption(
        Underlying underlying,
        OptionType type,
        OptionalDouble strike,
        Schedule monitoring,
        boolean fromToday,
        Past past,
        Time expiry,
        Time payment)
        implements GraphProduct {
    public LookbackOption {
        strike.ifPresent(level -> PriceLevels.requireStrike(underlying, level));
        if (past instanceof Past.Extreme extreme) PriceLevels.requirePrice("past_extreme", underlying, extreme.price());
        else Require.that(past instanceof Past.FromFixings, "past_extreme", "a lookback's past is its extreme");
    }

    /** Expires and pays when the monitoring ends. A count of dates with no start begins at today's price. */
    public static LookbackOption fixedStrike(
            Underlying underlying, OptionType type, double strike, Schedule monitoring) {
        return of(underlying, type, OptionalDouble.of(strike), monitoring);
    }

    /** Expires and pays when the monitoring ends. A count of dates with no start begins at today's price. */
    public static LookbackOption floatingStrike(Underlying underlying, OptionType type, Schedule monitoring) {
        return of(underlying, type, OptionalDouble.empty(), monitoring);
    }

    private static LookbackOption of(
            Underlying underlying, OptionType type, OptionalDouble strike, Schedule monitoring) {
        boolean isNew = monitoring instanceof Schedule.Even even && even.start().isEmpty();
        Time end = monitoring.end();
        return new LookbackOption(underlying, type, strike, monitoring, isNew, Past.FROM_FIXINGS, end, end);
    }

    /** Gives the extreme so far, in place of the market's history. */
    public LookbackOption withPastExtreme(double price) {
        Past given = new Past.Extreme(price);
        return new LookbackOption(underlying, type, strike, monitoring, false, given, expiry, payment);
    }

    public LookbackOption payingOn(Time payment) {
        return new LookbackOption(underlying, type, strike, monitoring, fromToday, past, expiry, payment);
    }

    /** Whether the payoff takes the highest price, not the lowest. */
    public boolean takesHighest() {
        return strike.isPresent() == (type == OptionType.CALL);
    }

    @Override
    public void describe(TermSheet sheet) {
        sheet.expires(expiry, payment);
        ObservedPrices monitored = sheet.observe(underlying, monitoring, past);
        Value extreme = takesHighest() ? monitored.highest() : monitored.lowest();
        if (fromToday) extreme = further(extreme, sheet.price(underlying, Time.TODAY));
        Value level = strike.isPresent() ? sheet.constant(strike.getAsDouble()) : sheet.price(underlying, expiry);
        // A final price that is monitored is part of the extreme, so the option is sure to be exercised.
        if (strike.isPresent() || !monitoring.end().equals(expiry)) extreme = further(extreme, level);
        sheet.pay(payment, takesHighest() ? extreme.minus(level) : level.minus(extreme));
    }

    private Value further(Value extreme, Value price) {
        return takesHighest() ? extreme.max(price) : extreme.min(price);
    }
}
