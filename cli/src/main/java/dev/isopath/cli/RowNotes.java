package dev.isopath.cli;

import dev.isopath.cli.terminal.Terminal;
import dev.isopath.pricing.Outcome;
import dev.isopath.pricing.Status;
import dev.isopath.pricing.Valuation;
import java.util.ArrayList;
import java.util.List;

/** Tells of the trades that failed or are unresolved, for a user who may not look at every row. */
final class RowNotes {
    private static final int MOST_LISTED = 50;

    private final Terminal terminal;
    private final boolean lists;
    private final List<String> failures = new ArrayList<>();
    private long rows;
    private long failed;
    private long unresolved;

    RowNotes(Terminal terminal, boolean lists) {
        this.terminal = terminal;
        this.lists = lists;
    }

    static String trades(long count) {
        return count + (count == 1 ? " trade" : " trades");
    }

    void add(Outcome outcome) {
        rows++;
        if (outcome instanceof Valuation valuation) {
            if (valuation.status() == Status.UNRESOLVED) unresolved++;
        } else if (++failed <= MOST_LISTED && lists) {
            failures.add(outcome.message());
        }
    }

    /** Prints the notes, and returns the exit status. */
    int finish() {
        failures.forEach(terminal::note);
        if (unresolved > 0) terminal.note(unresolved + " of " + trades(rows) + " unresolved: see the message column");
        if (failed == 0) return Isopath.COMPLETE;
        terminal.error(failed + " of " + trades(rows) + " failed: see the message column");
        return Isopath.SOME_FAILED;
    }
}
