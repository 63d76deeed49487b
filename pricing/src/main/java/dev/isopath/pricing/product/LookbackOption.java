package dev.isopath.pricing.product;

import dev.isopath.pricing.internal.Require;
import dev.isopath.pricing.payoff.Cashflows;
import dev.isopath.pricing.payoff.Past;
import dev.isopath.pricing.payoff.Paths;
import dev.isopath.pricing.payoff.Product;
import dev.isopath.pricing.payoff.Series;
import dev.isopath.pricing.payoff.Timeline;
import dev.isopath.pricing.payoff.Underlying;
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
        implements Product {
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
    public Timeline timeline() {
        Timeline timeline = Timeline.expiring(expiry).payingOn(payment).observing(underlying, monitoring, past);
        if (fromToday) timeline = timeline.observing(underlying, Time.TODAY);
        return strike.isPresent()
                ? timeline.withLevel(underlying, strike.getAsDouble())
                : timeline.observing(underlying, expiry);
    }

    @Override
    public void pay(Paths paths, Cashflows out) {
        Series watched = paths.along(underlying, monitoring);
        double[] extreme = takesHighest() ? watched.highest() : watched.lowest();
        if (fromToday) {
            double side = takesHighest() ? 1 : -1;
            double[] today = paths.at(underlying, Time.TODAY);
            for (int p = 0; p < extreme.length; p++) extreme[p] = side * Math.max(side * extreme[p], side * today[p]);
        }
        out.pay(
                payment,
                strike.isPresent()
                        ? type.exercise(paths, extreme, paths.row(strike.getAsDouble()))
                        : type.exercise(paths, paths.at(underlying, expiry), extreme));
    }
}
