package dev.isopath.cli;

import dev.isopath.cli.terminal.Terminal;
import dev.isopath.pricing.risk.RiskStatus;
import java.util.LinkedHashSet;
import java.util.Set;

/** Tells of the rows of risk, exposure or stress that failed or are unresolved, and gives the exit status. */
final class RiskNotes {
    private static final int MOST_LISTED = 50;

    private final Terminal terminal;
    private final boolean lists;
    private final Set<String> failures = new LinkedHashSet<>();
    private long failed;
    private long unresolved;

    /** It lists failures unless the table on the screen already shows them. */
    RiskNotes(Terminal terminal, boolean lists) {
        this.terminal = terminal;
        this.lists = lists;
    }

    void add(String name, RiskStatus status, String message) {
        if (status == RiskStatus.UNRESOLVED) unresolved++;
        if (status != RiskStatus.ERROR) return;
        failed++;
        if (lists && failures.size() < MOST_LISTED) failures.add(name + ": " + message);
    }

    int finish() {
        failures.forEach(terminal::note);
        if (unresolved > 0) terminal.note(unresolved + " unresolved: see the message column");
        if (failed == 0) return Isopath.COMPLETE;
        terminal.error(failed + " failed: see the message column");
        return Isopath.SOME_FAILED;
    }
}
