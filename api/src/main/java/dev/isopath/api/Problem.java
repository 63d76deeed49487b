package dev.isopath.api;

import java.util.List;

/**
 * One fault of a row.
 *
 * @param column its heading as the file spells it; empty for a fault of the whole row
 * @param message what is wrong, and what to do
 */
public record Problem(String column, String message) {
    /** A row's faults as one message: {@code book.csv, line 3, column strike: ...; column spot: ...}. */
    public static String describe(String location, List<Problem> problems) {
        StringBuilder text = new StringBuilder(location);
        for (Problem problem : problems) {
            boolean first = text.length() == location.length();
            if (problem.column.isEmpty()) text.append(first ? ": " : "; ");
            else
                text.append(first ? ", column " : "; column ")
                        .append(problem.column)
                        .append(": ");
            text.append(problem.message);
        }
        return text.toString();
    }
}
