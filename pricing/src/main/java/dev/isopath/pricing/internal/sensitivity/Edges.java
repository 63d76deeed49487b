package dev.isopath.pricing.internal.sensitivity;

import dev.isopath.pricing.internal.contract.Contract;
import dev.isopath.pricing.internal.contract.PastUsage;
import dev.isopath.pricing.internal.contract.ResolvedObservation;
import dev.isopath.pricing.internal.contract.Seasoning;
import dev.isopath.pricing.internal.market.TradeMarket;
import dev.isopath.pricing.payoff.Timeline;
import dev.isopath.pricing.terms.InvalidTermException;
import dev.isopath.pricing.terms.Schedule;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/** What no bump of a spot may change: the side of each level that the spot is on, and whatever today's prices have decided. */
final class Edges {
    private final Contract contract;
    private final TradeMarket base;
    private final PastUsage past;
    private final List<PastUsage.Level> levels;

    /** The levels are those that the payoff used, and those that an opaque one's timeline declares. */
    Edges(Contract contract, TradeMarket base, PastUsage past) {
        this.contract = contract;
        this.base = base;
        this.past = past;
        levels = new ArrayList<>(past.levels());
        for (Timeline.Level declared : contract.timeline().levels()) {
            double level = declared.level() * fixing(declared).orElse(Double.NaN);
            // The payoff knows better than the timeline which side a price exactly on the level is on.
            boolean used =
                    past.levels().stream().anyMatch(own -> Math.abs(own.level() - level) <= 1e-13 * Math.abs(level));
            if (!used && !Double.isNaN(level))
                levels.add(new PastUsage.Level(contract.basket(declared.underlying()), level, true));
        }
        // A spot that sits on a level which is not monitored today has already reached it, harmlessly.
        if (!contract.observesToday()) levels.removeIf(level -> level.basket().price(base.spots()) == level.level());
    }

    /** What a declared level is a fraction of. Empty for a fixing that is not yet made, since that moves with the spot. */
    private OptionalDouble fixing(Timeline.Level declared) {
        if (declared.ofFixingOn().isEmpty()) return OptionalDouble.of(1);
        ResolvedObservation fixing = contract.observations()
                .get(contract.indexOf(
                        declared.underlying(), Schedule.at(declared.ofFixingOn().get())));
        boolean moves = fixing.hasFuture() || (fixing.includesToday() && !fixing.isPublishedToday());
        return moves
                ? OptionalDouble.empty()
                : OptionalDouble.of(fixing.fixings(base).price(0));
    }

    boolean keepsSides(TradeMarket shifted) {
        return levels.stream().allMatch(level -> isAbove(level, base) == isAbove(level, shifted));
    }

    /**
     * Whether the same members set today's fixings: a best-of or a worst-of bends where its lead changes. One that sits on a level
     * is left out, since keeping to that level's side may leave a bump no other way to go.
     */
    boolean keepsLeaders(TradeMarket shifted) {
        return past.fixedToday().stream()
                .filter(fixed -> past.levels().stream()
                        .noneMatch(level -> level.level() == fixed.basket().price(base.spots())))
                .allMatch(fixed -> fixed.leaderToday(base) == fixed.leaderToday(shifted));
    }

    /** Whether a graph's past decides everything as it did. A tie is a kink, and the spot is taken to be just above it. */
    boolean keepsDecisions(TradeMarket shifted, double shift) {
        if (past.fixedToday().isEmpty() || past.decisions().isEmpty()) return true;
        Seasoning seasoning = new Seasoning(contract, shifted);
        try {
            var unused = seasoning.graph();
        } catch (InvalidTermException needsOtherFixings) {
            return false;
        }
        List<PastUsage.Decision> before = past.decisions();
        List<PastUsage.Decision> after = seasoning.usage().decisions();
        return before.size() == after.size()
                && IntStream.range(0, before.size())
                        .allMatch(i -> before.get(i) == after.get(i)
                                || (before.get(i) == PastUsage.Decision.TIE && shift > 0));
    }

    private static boolean isAbove(PastUsage.Level level, TradeMarket market) {
        double price = level.basket().price(market.spots());
        return price > level.level() || (price == level.level() && level.countsAsAbove());
    }
}
