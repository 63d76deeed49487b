package dev.isopath.pricing.internal.estimator.grid;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The matrices of the steps that share one operator. Daily dates make a few lengths of step, which come round again and again. */
final class Factorisations<T> {
    /** Lengths that differ by less than this share differ by round-off. */
    private static final double SAME_LENGTH = 1e-10;

    private static final int MOST_KEPT = 16;

    private record Entry<T>(double length, int first, T matrix) {}

    private final List<Entry<T>> entries = new ArrayList<>();

    void clear() {
        entries.clear();
    }

    /** Null if it is yet to be made. */
    @Nullable
    T find(double length, int first) {
        for (int i = 0; i < entries.size(); i++) {
            Entry<T> entry = entries.get(i);
            if (entry.first == first && Math.abs(entry.length - length) <= SAME_LENGTH * length) return entry.matrix;
        }
        return null;
    }

    T add(double length, int first, T matrix) {
        if (entries.size() == MOST_KEPT) entries.clear();
        entries.add(new Entry<>(length, first, matrix));
        return matrix;
    }
}
