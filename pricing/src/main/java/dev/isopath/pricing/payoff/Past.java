package dev.isopath.pricing.payoff;

import dev.isopath.pricing.internal.Require;
import dev.isopath.pricing.terms.Limits;
import java.util.OptionalInt;

/** Where a schedule's past comes from: the market's fixings, or a summary for users who have none. */
public sealed interface Past {
    Past FROM_FIXINGS = new FromFixings();

    /** Every past date is looked up in the market. */
    record FromFixings() implements Past {}

    /**
     * The average so far, of the kind that the product takes.
     *
     * @param count the fixings in it, which come before the schedule if that has no past dates; if empty, it covers
     *     what the schedule has before today
     */
    record Averaged(OptionalInt count, double average) implements Past {
        public Averaged {
            count.ifPresent(fixings -> Require.between("past_fixing_count", fixings, 1, Limits.DATES));
            Require.finite("past_fixing_average", average);
        }
    }

    /** Whether a barrier was hit before today. */
    record Knocked(boolean hit) implements Past {}

    /** The highest or the lowest price so far, whichever the product takes. */
    record Extreme(double price) implements Past {
        public Extreme {
            Require.finite("past_extreme", price);
        }
    }
}
