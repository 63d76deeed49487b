package dev.isopath.cli.report;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** The few items that are largest in size, of any number that pass by. Of equal ones the earliest are kept. */
final class LargestItems<T> {
    private final int most;
    private final ToDoubleFunction<T> amount;
    private final Comparator<Entry<T>> smallestFirst =
            Comparator.<Entry<T>>comparingDouble(Entry::size).thenComparingLong(entry -> -entry.arrival);
    private final PriorityQueue<Entry<T>> kept = new PriorityQueue<>(smallestFirst);
    private long seen;

    private record Entry<T>(T item, double size, long arrival) {}

    LargestItems(int most, ToDoubleFunction<T> amount) {
        this.most = most;
        this.amount = amount;
    }

    static <T> LargestItems<T> among(List<T> items, int most, ToDoubleFunction<T> amount) {
        LargestItems<T> leaders = new LargestItems<>(most, amount);
        items.forEach(leaders::add);
        return leaders;
    }

    void add(T item) {
        kept.add(new Entry<>(item, Math.abs(amount.applyAsDouble(item)), seen++));
        if (kept.size() > most) kept.remove();
    }

    /** The largest first. */
    List<T> list() {
        return kept.stream().sorted(smallestFirst.reversed()).map(Entry::item).toList();
    }

    /** What a table of them is of: {@code 25 of 1,000}, or {@code all 7}. */
    String share() {
        return (seen > most ? most + " of " : "all ") + ReportText.count(seen);
    }

    /** Bars of the first few that are not 0. Empty if there is none. */
    Optional<Chart> chart(String title, String valueName, Function<T, String> label) {
        List<T> shown = list().stream()
                .filter(item -> amount.applyAsDouble(item) != 0)
                .limit(15)
                .toList();
        if (shown.isEmpty()) return Optional.empty();
        return Optional.of(Chart.ranking(
                title,
                valueName,
                shown.stream().map(label).toList(),
                shown.stream().mapToDouble(amount).toArray()));
    }
}
