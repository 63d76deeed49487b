package dev.isopath.api.internal.market;

import static dev.isopath.api.internal.market.MarketColumns.UNDERLYING;

import dev.isopath.api.InputException;
import dev.isopath.api.internal.table.Column;
import dev.isopath.api.internal.table.Layout;
import dev.isopath.api.internal.table.Measure;
import dev.isopath.api.internal.table.Row;
import dev.isopath.api.internal.table.Table;
import dev.isopath.api.internal.table.Words;
import dev.isopath.pricing.history.MarketEstimate;
import dev.isopath.pricing.history.MarketEstimate.Dropped;
import dev.isopath.pricing.history.PriceHistory;
import dev.isopath.pricing.terms.InvalidTermException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Reads a download of prices: a column an underlying, a row a close, or the daily bars of one underlying. */
public final class HistoryTable {
    /** A data frame's index is saved with no heading. */
    private static final Column DATE = Column.times("date")
            .orElse(
                    "observation date",
                    "time period",
                    "trade date",
                    "fixing date",
                    "day",
                    "datetime",
                    "timestamp",
                    "time",
                    "");

    private static final Column CLOSE = Column.numbers("adjusted close")
            .orElse(
                    "adj close",
                    "close",
                    "close/last",
                    "px last",
                    "last",
                    "price",
                    "value",
                    "obs value",
                    "fixing",
                    "level");

    public static final Layout LAYOUT = Layout.of(
                    List.of("history", "prices"), List.of(DATE), List.of(UNDERLYING, CLOSE))
            .orWide();

    private static final Set<String> PARTS_OF_A_BAR =
            Set.of("open", "high", "low", "volume", "adjclose", "adjustedclose");
    private static final int FAULTS_SHOWN = 5;

    private final Table table;
    private final Map<String, Closes> byName = new LinkedHashMap<>();
    private final Faults badRows = new Faults();
    private final List<PriceHistory> histories = new ArrayList<>();
    private final List<Dropped> unreadable = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    /** Reads a table. If it is the bars of one underlying, that gets the name given here. */
    public HistoryTable(Table table, String singleName) {
        this.table = table;
        List<Integer> columns = IntStream.range(0, table.width())
                .filter(at -> !table.isAt(DATE, at))
                .boxed()
                .toList();
        int close =
                columns.stream().filter(at -> table.isAt(CLOSE, at)).findFirst().orElse(-1);
        boolean bars = columns.size() == 1
                || columns.stream().anyMatch(at -> PARTS_OF_A_BAR.contains(Words.key(table.heading(at))));
        if (close >= 0 && (bars || table.has(UNDERLYING))) readLong(close, singleName);
        else readWide(columns);
        if (badRows.count > 0) throw new InputException(badRows.toString());
        byName.forEach(this::finish);
    }

    public List<PriceHistory> histories() {
        return List.copyOf(histories);
    }

    public List<Dropped> unreadable() {
        return List.copyOf(unreadable);
    }

    public List<String> notes() {
        return List.copyOf(notes);
    }

    private void readLong(int close, String singleName) {
        notes.add("prices are from the column " + table.label(close));
        table.forEach(row -> {
            if (Words.isGap(row.text(close))) return;
            if (table.has(UNDERLYING) && row.text(UNDERLYING).isEmpty()) {
                row.fault(UNDERLYING, "the cell is empty: name it on every row");
            }
            date(row)
                    .ifPresent(date -> closes(table.has(UNDERLYING) ? row.text(UNDERLYING) : singleName)
                            .add(date, row, close));
        });
    }

    private void readWide(List<Integer> columns) {
        Map<Integer, Closes> named = new TreeMap<>();
        for (int at : columns) {
            if (!table.heading(at).isEmpty()) named.put(at, closes(table.heading(at)));
            else if (table.others().contains(at)) notes.add("column " + (at + 1) + " has no heading, and is not used");
        }
        table.forEach(row -> {
            // A holiday has no price, and nor has a line of small print.
            if (named.keySet().stream().allMatch(at -> Words.isGap(row.text(at)))) return;
            if (!row.isDate(DATE) && named.keySet().stream().noneMatch(row::isNumber)) return;
            date(row)
                    .ifPresent(date -> named.forEach((at, closes) -> {
                        if (!Words.isGap(row.text(at))) closes.add(date, row, at);
                    }));
        });
    }

    /** A row that cannot be placed could belong to any day, so it stops the run. */
    private Optional<LocalDate> date(Row row) {
        row.require(DATE, "give each row's date, under the heading date");
        Optional<LocalDate> date = row.date(DATE);
        if (row.isSound()) return date;
        badRows.add(row.report());
        return Optional.empty();
    }

    private Closes closes(String name) {
        if (!byName.containsKey(name) && byName.size() == MarketEstimate.MOST_UNDERLYINGS) {
            throw new InputException(table.place() + " is over the limit of " + MarketEstimate.MOST_UNDERLYINGS
                    + " underlyings: keep those in use");
        }
        return byName.computeIfAbsent(name, unseen -> new Closes());
    }

    private void finish(String name, Closes closes) {
        try {
            if (closes.faults.count > 0 && !closes.hasDigits) notes.add(name + " has only text, and is not used");
            else if (closes.faults.count > 0) unreadable.add(new Dropped(name, closes.faults.toString()));
            else
                histories.add(PriceHistory.of(
                        name, closes.dates, closes.values.build().toArray()));
        } catch (InvalidTermException conflict) {
            String hint = table.has(UNDERLYING) || table.others().isEmpty() || !table.has(CLOSE)
                    ? ""
                    : ", or, if a column names each row's underlying, head it underlying";
            unreadable.add(new Dropped(name, table.place() + ": " + conflict.getMessage() + hint));
        }
    }

    private static final class Closes {
        private final List<LocalDate> dates = new ArrayList<>();
        private final DoubleStream.Builder values = DoubleStream.builder();
        private final Faults faults = new Faults();
        private boolean hasDigits;

        void add(LocalDate date, Row row, int position) {
            hasDigits = hasDigits || row.text(position).chars().anyMatch(Character::isDigit);
            OptionalDouble close = row.number(position, Measure.POSITIVE_AMOUNT);
            if (close.isEmpty()) {
                faults.add(row.report(position));
                return;
            }
            dates.add(date);
            values.add(close.getAsDouble());
        }
    }

    /** The first few faults, and a count of the rest. */
    private static final class Faults {
        private final List<String> shown = new ArrayList<>();
        private int count;

        void add(String fault) {
            if (++count <= FAULTS_SHOWN) shown.add(fault);
        }

        @Override
        public String toString() {
            return String.join("; ", shown) + (count > shown.size() ? "; and " + (count - shown.size()) + " more" : "");
        }
    }
}
