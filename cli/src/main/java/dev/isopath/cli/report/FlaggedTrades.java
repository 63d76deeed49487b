package dev.isopath.cli.report;

import java.util.ArrayList;
import java.util.List;

/** Trades that a reader must be told of: the first of them, and a count of all. */
final class FlaggedTrades {
    private static final int MOST_LISTED = 200;

    private final List<List<String>> listed = new ArrayList<>();
    private long count;

    void add(String id, String message) {
        if (++count <= MOST_LISTED) listed.add(List.of(id, message));
    }

    /** Says at the head of a page that there are some, and what follows from that. */
    void warn(Page page, String consequence) {
        if (count > 0)
            page.warning(ReportText.count(count, "trade") + " " + consequence + ". See the end of this page.");
    }

    void list(Page page, String heading) {
        if (count == 0) return;
        page.heading(heading);
        if (count > listed.size())
            page.paragraph("The first " + listed.size() + " of " + ReportText.count(count) + ".");
        page.table(List.of("id", "message"), listed);
    }
}
