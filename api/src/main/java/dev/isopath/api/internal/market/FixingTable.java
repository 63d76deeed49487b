package dev.isopath.api.internal.market;

import static dev.isopath.api.internal.market.MarketColumns.DATE;
import static dev.isopath.api.internal.market.MarketColumns.UNDERLYING;
import static dev.isopath.api.internal.market.MarketColumns.VALUE;

import dev.isopath.api.InputException;
import dev.isopath.api.Problem;
import dev.isopath.api.internal.table.BadCell;
import dev.isopath.api.internal.table.Measure;
import dev.isopath.api.internal.table.Row;
import dev.isopath.api.internal.table.Table;
import dev.isopath.api.internal.table.Words;
import dev.isopath.pricing.market.Fixings;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads closes, long (a row a fixing) or wide (a row a date and a column an underlying). */
final class FixingTable {
    private FixingTable() {}

    static Filed<History> read(Table table, Names names) {
        Filed<History> histories = new Filed<>();
        if (!table.has(UNDERLYING)) readWide(table, names, histories);
        else if (table.has(VALUE)) table.forEach(row -> readLong(row, names, histories));
        else throw new InputException(table.place() + " has a column underlying but none called value: add it");
        return histories;
    }

    private static void readLong(Row row, Names names, Filed<History> histories) {
        if (Words.isGap(row.text(VALUE)) && row.isSound()) return;
        Filed.underlying(row, names, histories).ifPresent(underlying -> {
            Optional<LocalDate> date = date(row);
            OptionalDouble close = row.number(VALUE, Measure.POSITIVE_AMOUNT);
            if (histories.accepts(underlying, row)) add(histories, underlying, row, date.orElseThrow(), close);
        });
    }

    private static void readWide(Table table, Names names, Filed<History> histories) {
        Map<Integer, String> columns = new TreeMap<>();
        for (int at = 0; at < table.width(); at++) {
            if (table.isAt(DATE, at) || table.heading(at).isEmpty()) continue;
            Optional<String> key = histories.key(table.heading(at), names, table::place);
            if (key.isPresent()) columns.put(at, key.get());
        }
        table.forEach(row -> {
            Optional<LocalDate> date = date(row);
            List<Problem> ofTheRow = row.problems();
            columns.forEach((position, underlying) -> {
                if (Words.isGap(row.text(position))) return;
                if (!ofTheRow.isEmpty()) {
                    histories.fault(underlying, Problem.describe(table.locate(row.line()), ofTheRow));
                    return;
                }
                OptionalDouble close = row.number(position, Measure.POSITIVE_AMOUNT);
                if (close.isPresent()) add(histories, underlying, row, date.orElseThrow(), close);
                else histories.fault(underlying, row.report(position));
            });
        });
    }

    private static Optional<LocalDate> date(Row row) {
        row.require(DATE, "give the fixing's date");
        return row.date(DATE);
    }

    private static void add(
            Filed<History> histories, String underlying, Row row, LocalDate date, OptionalDouble close) {
        histories.collect(underlying, () -> new History(row.table())).add(date, close.orElseThrow(), row.line());
    }

    /** One underlying's closes, packed until a trade asks for them: a download has far more than a book uses. */
    static final class History {
        private final Table table;
        private int[] days = new int[4];
        private int[] lines = new int[4];
        private double[] closes = new double[4];
        private int size;
        private @Nullable Fixings fixings;
        private @Nullable BadCell conflict;

        private History(Table table) {
            this.table = table;
        }

        private void add(LocalDate date, double close, long line) {
            if (size == days.length) {
                days = Arrays.copyOf(days, 2 * size);
                lines = Arrays.copyOf(lines, 2 * size);
                closes = Arrays.copyOf(closes, 2 * size);
            }
            days[size] = (int) date.toEpochDay();
            lines[size] = (int) line;
            closes[size++] = close;
        }

        synchronized Fixings fixings() {
            if (conflict != null) throw conflict;
            if (fixings == null) fixings = unpack();
            return fixings;
        }

        private Fixings unpack() {
            Map<LocalDate, Double> byDate = new HashMap<>();
            for (int i = 0; i < size; i++) {
                LocalDate date = LocalDate.ofEpochDay(days[i]);
                Double earlier = byDate.put(date, closes[i]);
                if (earlier != null && earlier != closes[i]) {
                    conflict = new BadCell(table.locate(lines[i]) + ": the fixing of " + date + " is given twice, as "
                            + earlier + " and " + closes[i] + ": keep one");
                    throw conflict;
                }
            }
            return Fixings.of(byDate);
        }
    }
}
