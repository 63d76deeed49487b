package dev.isopath.pricing.payoff;

import dev.isopath.pricing.terms.Schedule;
import dev.isopath.pricing.terms.Time;

/**
 * One block of simulated paths, as rows: arrays with one element a path, all of one length. A simple loop over rows
 * runs at SIMD speed. Rows are valid until {@link Product#pay} returns.
 */
public interface Paths {
    /** The underlying through a schedule that the timeline observes. */
    Series along(Underlying underlying, Schedule schedule);

    /** The underlying's price at a time that the timeline observes. Do not write to the row. */
    double[] at(Underlying underlying, Time time);

    /** When a date of any dated schedule falls, counted from 0: for paying on it. */
    Time time(Schedule schedule, int date);

    /** A row to work in, filled with a value. It is reused between blocks, so asking allocates nothing. */
    double[] row(double value);

    /** Adds a remark on the trade's past, such as an early call, to the result's message. */
    void note(String remark);
}
