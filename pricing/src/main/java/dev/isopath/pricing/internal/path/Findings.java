package dev.isopath.pricing.internal.path;

import dev.isopath.pricing.internal.contract.Basket;
import dev.isopath.pricing.internal.contract.Watch;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** What a payoff turns out to use when it is rehearsed on one block. The choice of estimator and bumps rests on it. */
public final class Findings {
    /**
     * A level at which the value jumps or bends as today's price passes it.
     *
     * @param countsAsAbove the side that a price exactly on the level is on
     */
    public record Edge(Basket basket, double level, boolean countsAsAbove) {}

    private final boolean recording;
    private final Set<String> notes = new LinkedHashSet<>();
    private final List<Edge> edges = new ArrayList<>();
    private final Set<Watch> fixedToday = new LinkedHashSet<>();
    private boolean random;
    private boolean approximate;
    private int bridges;

    Findings(boolean recording) {
        this.recording = recording;
    }

    /** Whether it read anything random. If not, every path pays the same and the value is exact. */
    public boolean isRandom() {
        return random;
    }

    /**
     * Whether shorter steps would change the value. What happens between two dates is exact for one quantity of one
     * lognormal, but two such quantities are drawn as if they were independent.
     */
    public boolean isApproximate() {
        return random && (approximate || bridges > 1);
    }

    public List<String> notes() {
        return List.copyOf(notes);
    }

    public List<Edge> edges() {
        return List.copyOf(edges);
    }

    /** The dated observations with a fixing today whose prices it used, other than to test a barrier. */
    public List<Watch> fixedToday() {
        return List.copyOf(fixedToday);
    }

    void pricesOf(Watch watch) {
        if (recording && !watch.isContinuous() && watch.watchesToday()) fixedToday.add(watch);
    }

    void note(Supplier<String> remark) {
        if (recording) notes.add(remark.get());
    }

    void edge(Basket basket, double level, boolean countsAsAbove) {
        if (recording && Double.isFinite(level)) edges.add(new Edge(basket, level, countsAsAbove));
    }

    void random() {
        random = true;
    }

    void approximate() {
        approximate = true;
    }

    void bridge() {
        if (recording) bridges++;
    }
}
