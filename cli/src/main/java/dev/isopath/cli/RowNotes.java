package dev.isopath.cli;

import dev.isopath.cli.terminal.Terminal;
import dev.isopath.pricing.Outcome;
import dev.isopath.pricing.Status;
import dev.isopath.pricing.Valuation;
import dev.isopath.pricing.risk.RiskStatus;
import java.util.LinkedHashSet;
import java.util.Set;

/** Tells of the rows that failed or are unresolved, for a user who may not look at each, and gives the exit status. */
final class RowNotes {
    private static final int MAX_LISTED = 50;

    private final Terminal terminal;
    private final boolean listsFailures;
    private final Set<String> failures = new LinkedHashSet<>();
    private long priced;
    private long failed;
    private long unresolved;

    /** It lists failures unless the table on the screen already shows them. */
    RowNotes(Terminal terminal, boolean listsFailures) {
        this.terminal = terminal;
        this.listsFailures = listsFailures;
    }

    static String trades(long count) {
        return count + (count == 1 ? " trade" : " trades");
    }

    void add(Outcome outcome) {
        priced++;
        if (!(outcome instanceof Valuation valuation)) fail(outcome.message());
        else if (valuation.status() == Status.UNRESOLVED) unresolved++;
    }

    void add(String name, RiskStatus status, String message) {
        if (status == RiskStatus.UNRESOLVED) unresolved++;
        if (status == RiskStatus.ERROR) fail(name + ": " + message);
    }

    private void fail(String message) {
        failed++;
        if (listsFailures && failures.size() < MAX_LISTED) failures.add(message);
    }

    /** Prints the notes, and returns the exit status. */
    int finish() {
        failures.forEach(terminal::note);
        String outOf = priced == 0 ? "" : " of " + trades(priced);
        if (unresolved > 0) terminal.note(unresolved + outOf + " unresolved: see the message column");
        if (failed == 0) return Isopath.COMPLETE;
        terminal.error(failed + outOf + " failed: see the message column");
        return Isopath.SOME_FAILED;
    }
}
