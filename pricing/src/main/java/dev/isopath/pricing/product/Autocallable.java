package dev.isopath.pricing.product;

import dev.isopath.pricing.internal.Require;
import dev.isopath.pricing.payoff.Cashflows;
import dev.isopath.pricing.payoff.Past;
import dev.isopath.pricing.payoff.Paths;
import dev.isopath.pricing.payoff.Product;
import dev.isopath.pricing.payoff.Timeline;
import dev.isopath.pricing.payoff.Underlying;
import dev.isopath.pricing.terms.InvalidTermException;
import dev.isopath.pricing.terms.Limits;
import dev.isopath.pricing.terms.Schedule;
import dev.isopath.pricing.terms.Time;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * A note on the worst performance of one asset or several. Performance is the price over the initial fixing, and every
 * level is a fraction of that fixing.
 *
 * <p>On each observation date a live note pays its coupon if the performance is at or above the coupon barrier, and is
 * repaid early if it is at or above the call level. A note that is never called repays its nominal at the end, times
 * performance / put strike if the put was knocked in and the performance is below that strike.
 *
 * @param payments when each observation's cash is paid: one date an observation
 * @param callLevels one for all dates, or one a date; infinite where the note cannot be called
 * @param nominal cash repaid a unit
 */
public record Autocallable(
        List<String> underlyings,
        InitialFixing initial,
        Schedule observations,
        Schedule payments,
        List<Double> callLevels,
        Coupon coupon,
        Optional<KnockInPut> put,
        double nominal)
        implements Product {
    /** The prices that performance is measured from. */
    public sealed interface InitialFixing {
        /** One level an underlying, in their order. */
        record Levels(List<Double> levels) implements InitialFixing {
            public Levels {
                levels = List.copyOf(levels);
                levels.forEach(level -> Require.positive("initial_level", level));
            }
        }

        /** The prices on the strike date, which may be past or to come. */
        record On(Time strikeDate) implements InitialFixing {}
    }

    /**
     * A conditional coupon.
     *
     * @param rate paid an observation, as a fraction of the nominal
     * @param barriers one for all dates, or one a date; 0 makes the coupon unconditional
     * @param memory whether a coupon that is paid brings all those missed since the last one
     */
    public record Coupon(double rate, List<Double> barriers, boolean memory) {
        public static final Coupon NONE = new Coupon(0, List.of(0.0), false);

        public Coupon {
            Require.notNegative("coupon", rate);
            barriers = List.copyOf(barriers);
            barriers.forEach(barrier -> Require.notNegative("coupon_barrier", barrier));
        }
    }

    /**
     * The put that the holder has sold. It knocks in if the performance is at or below the barrier when watched.
     *
     * @param monitoring empty if it is watched on the last observation date alone
     * @param past may say whether it was knocked in before today
     */
    public record KnockInPut(double barrier, double strike, Optional<Schedule> monitoring, Past past) {
        public KnockInPut {
            Require.positive("knock_in_barrier", barrier);
            Require.positive("put_strike", strike);
            Require.that(
                    past instanceof Past.FromFixings || (past instanceof Past.Knocked && monitoring.isPresent()),
                    "knocked",
                    "only a put that is watched before expiry can have been knocked in");
        }

        /** Struck at the initial fixing, and watched at expiry. */
        public static KnockInPut atExpiry(double barrier) {
            return new KnockInPut(barrier, 1, Optional.empty(), Past.FROM_FIXINGS);
        }

        /** Struck at the initial fixing, and watched through a schedule. */
        public static KnockInPut watched(double barrier, Schedule monitoring) {
            return new KnockInPut(barrier, 1, Optional.of(monitoring), Past.FROM_FIXINGS);
        }
    }

    public Autocallable {
        underlyings = List.copyOf(underlyings);
        callLevels = List.copyOf(callLevels);
        Require.between("assets", underlyings.size(), 1, Limits.ASSETS);
        Require.that(Set.copyOf(underlyings).size() == underlyings.size(), "underlying", "list each underlying once");
        Require.positive("payout", nominal);
        int dates = dates("observations", observations);
        Require.that(dates("payment_date", payments) == dates, "payment_date", "give one payment date an observation");
        requireOneADate("call_level", callLevels, dates);
        requireOneADate("coupon_barrier", coupon.barriers(), dates);
        callLevels.forEach(level -> Require.that(level > 0, "call_level", "every call_level must be above 0"));
        Require.that(
                !(initial instanceof InitialFixing.Levels given)
                        || given.levels().size() == underlyings.size(),
                "initial_level",
                "give one initial_level an underlying");
    }

    @Override
    public Timeline timeline() {
        Timeline timeline =
                Timeline.expiring(observations.end()).payingOn(payments.end()).withCashAmount(nominal);
        List<Timeline.Observation> watched = new ArrayList<>();
        List<Timeline.Level> levels = new ArrayList<>();
        Set<Double> fractions = new TreeSet<>(callLevels);
        fractions.addAll(coupon.barriers());
        put.ifPresent(sold -> fractions.add(sold.barrier()));
        fractions.removeAll(List.of(0.0, Double.POSITIVE_INFINITY));
        for (int asset = 0; asset < underlyings.size(); asset++) {
            Underlying underlying = Underlying.of(underlyings.get(asset));
            Timeline one = timeline.observing(underlying, observations);
            if (put.isPresent() && put.get().monitoring().isPresent()) {
                one = one.observing(
                        underlying, put.get().monitoring().get(), put.get().past());
            }
            if (initial instanceof InitialFixing.On on) one = one.observing(underlying, on.strikeDate());
            for (double fraction : fractions) {
                if (initial instanceof InitialFixing.On on) one = one.withLevel(underlying, fraction, on.strikeDate());
                else
                    one = one.withLevel(
                            underlying,
                            fraction * ((InitialFixing.Levels) initial).levels().get(asset));
            }
            watched.addAll(one.observations());
            levels.addAll(one.levels());
        }
        return new Timeline(timeline.expiry(), timeline.payment(), watched, levels, timeline.cashAmount());
    }

    @Override
    public void pay(Paths paths, Cashflows out) {
        new AutocallPayoff(this, paths).pay(out);
    }

    private static int dates(String term, Schedule schedule) {
        if (schedule instanceof Schedule.Listed listed) return listed.times().size();
        if (schedule instanceof Schedule.Even even) return even.count();
        throw new InvalidTermException(term, term + " must be dates, not continuous");
    }

    private static void requireOneADate(String term, List<Double> levels, int dates) {
        if (levels.size() != 1 && levels.size() != dates) {
            throw new InvalidTermException(
                    term, term + " has " + levels.size() + " values: give one, or one for each of " + dates + " dates");
        }
    }
}
