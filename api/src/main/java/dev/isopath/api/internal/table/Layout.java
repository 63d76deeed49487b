package dev.isopath.api.internal.table;

import java.util.ArrayList;
import java.util.Currency;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The columns of one kind of table. */
public final class Layout {
    private final List<String> names;
    private final List<Column> required;
    private final List<Column> columns;
    private final Map<String, Column> byKey = new HashMap<>();
    private final Map<String, Column> lookalikes = new HashMap<>();
    private final boolean wide;

    private Layout(
            List<String> names,
            List<Column> required,
            List<Column> columns,
            Map<String, Column> lookalikes,
            boolean wide) {
        this.names = names;
        this.required = required;
        this.columns = columns;
        this.wide = wide;
        lookalikes.forEach((heading, column) -> this.lookalikes.put(Words.key(heading), column));
        for (Column column : columns) {
            byKey.put(Words.key(column.name()), column);
            for (String synonym : column.synonyms()) byKey.put(Words.key(synonym), column);
        }
    }

    /**
     * A layout in which every heading is a term.
     *
     * @param names what a file or a sheet that holds the table may be called, the usual name first
     */
    public static Layout of(List<String> names, List<Column> required, List<Column> optional) {
        List<Column> columns = new ArrayList<>(required);
        columns.addAll(optional);
        return new Layout(names, required, List.copyOf(columns), Map.of(), false);
    }

    /** The same, where any other heading may name an underlying, with numbers below it. */
    public Layout orWide() {
        return new Layout(names, required, columns, lookalikes, true);
    }

    /** Adds headings that are too vague to read as a column, and too like it to pass over. */
    public Layout withLookalikes(Map<String, Column> headings) {
        Map<String, Column> all = new HashMap<>(lookalikes);
        all.putAll(headings);
        return new Layout(names, required, columns, all, wide);
    }

    public String name() {
        return names.get(0);
    }

    /** Whether a file's or a sheet's name says that it holds this table. */
    public boolean isCalled(String name) {
        return names.contains(Words.key(name));
    }

    public List<Column> columns() {
        return columns;
    }

    List<Column> required() {
        return required;
    }

    public boolean wide() {
        return wide;
    }

    @Nullable
    Column column(String key) {
        return byKey.get(key);
    }

    /** The column that an unknown heading was probably meant for: a misspelling, or a known name with a unit. */
    Optional<Column> meantBy(String heading) {
        String key = Words.key(withoutCurrency(heading));
        int unit = 0;
        while (unit < key.length() && Character.isLetterOrDigit(key.charAt(unit))) unit++;
        String stem = key.substring(0, unit).replaceFirst("(in)?(pct|percent|bps?)$", "");
        Column meant = byKey.getOrDefault(stem, lookalikes.get(stem));
        if (meant != null) return Optional.of(meant);
        return columns.stream()
                .filter(column -> Words.isSlipFor(stem, Words.key(column.name())))
                .findFirst();
    }

    /** A currency's code as the last word is a unit, as in {@code Notional USD}. */
    private static String withoutCurrency(String heading) {
        int last = heading.length() - 3;
        if (last < 2 || Character.isLetterOrDigit(heading.charAt(last - 1))) return heading;
        String code = heading.substring(last).toUpperCase(Locale.ROOT);
        boolean known = Currency.getAvailableCurrencies().stream()
                .anyMatch(one -> one.getCurrencyCode().equals(code));
        return known ? heading.substring(0, last) : heading;
    }
}
