package dev.isopath.pricing;

import static dev.isopath.engine.internal.kernel.Rows.LANES;

import dev.isopath.engine.internal.run.BlockRunner;
import dev.isopath.engine.internal.run.Route;
import dev.isopath.engine.internal.run.Tally;
import dev.isopath.pricing.internal.Require;
import dev.isopath.pricing.internal.run.BookRun;
import dev.isopath.pricing.internal.run.ResumedRoute;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Prices one very large trade in pieces, which may run on other machines, to the bits that {@link Pricer} gives. A run
 * goes round by round, and stops before each round that is too long to do in one place:
 *
 * <pre>{@code
 * Splitter.Step step = splitter.start(trade, 1e9);
 * while (step instanceof Splitter.Round round) {
 *     List<Splitter.Sums> sums = round.cut(100).stream().map(piece -> splitter.tally(trade, piece)).toList();
 *     step = splitter.resume(trade, round, sums);
 * }
 * }</pre>
 *
 * <p>Every call for a trade must have that trade, and a splitter with the same settings and release. Rounds, pieces and
 * sums are serializable, to pass between such splitters; they are not for storing.
 */
public final class Splitter {
    private final Function<Route, BookRun> runs;

    /** Where a run has got to. */
    public sealed interface Step {}

    /** The run has ended. */
    public record Done(Outcome outcome) implements Step {}

    /** The range of paths that a run waits for. */
    public static final class Round implements Step, Serializable {
        private static final long serialVersionUID = 1L;

        private final List<Tally> earlier;
        private final long firstPath;
        private final long endPath;
        private final double steps;
        private final double mostSteps;

        private Round(List<Tally> earlier, long firstPath, long endPath, double steps, double mostSteps) {
            this.earlier = earlier;
            this.firstPath = firstPath;
            this.endPath = endPath;
            this.steps = steps;
            this.mostSteps = mostSteps;
        }

        /** The work that it takes, in path-steps. */
        public double steps() {
            return steps;
        }

        /** At most this many pieces, in order. Each is a power of two of blocks, and so a branch of the round's sum. */
        public List<Piece> cut(int most) {
            Require.positive("pieces", most);
            long length = LANES;
            while (length * most < endPath - firstPath) length *= 2;
            List<Piece> pieces = new ArrayList<>();
            for (long first = firstPath; first < endPath; first += length) {
                pieces.add(new Piece(earlier, first, Math.min(endPath, first + length)));
            }
            return pieces;
        }
    }

    /** A part of a round. */
    public static final class Piece implements Serializable {
        private static final long serialVersionUID = 1L;

        private final List<Tally> earlier;
        private final long firstPath;
        private final long endPath;

        private Piece(List<Tally> earlier, long firstPath, long endPath) {
            this.earlier = earlier;
            this.firstPath = firstPath;
            this.endPath = endPath;
        }
    }

    /** What a piece's paths add up to: a few kilobytes, however many they are. */
    public static final class Sums implements Serializable {
        private static final long serialVersionUID = 1L;

        private final long firstPath;
        private final @Nullable Tally tally;
        private final String term;
        private final String failure;

        private Sums(long firstPath, @Nullable Tally tally, String term, String failure) {
            this.firstPath = firstPath;
            this.tally = tally;
            this.term = term;
            this.failure = failure;
        }
    }

    Splitter(Function<Route, BookRun> runs) {
        this.runs = runs;
    }

    /** Runs a trade to its end, or to its first round of more than so many path-steps, of a few nanoseconds each. */
    public Step start(Trade trade, double mostSteps) {
        return advance(trade, List.of(), mostSteps);
    }

    /** Runs one piece. If the payoff fails on it, the failure is kept for {@link #resume}. */
    public Sums tally(Trade trade, Piece piece) {
        AtomicReference<Tally> tally = new AtomicReference<>();
        Outcome outcome = run(trade, new ResumedRoute(new ArrayList<>(piece.earlier), (first, end, steps, here) -> {
            tally.set(here.tally(piece.firstPath, piece.endPath));
            throw new Pause();
        }));
        if (tally.get() != null) return new Sums(piece.firstPath, tally.get(), "", "");
        if (outcome instanceof Failure failure) {
            return new Sums(piece.firstPath, null, failure.term(), failure.message());
        }
        throw new IllegalArgumentException("the piece is not of this trade and these settings");
    }

    /** Goes on from a round, given the sums of all the pieces of one cut, in their order. */
    public Step resume(Trade trade, Round round, List<Sums> sums) {
        List<Tally> pieces = new ArrayList<>();
        long next = round.firstPath;
        for (Sums piece : sums) {
            if (piece.tally == null) return new Done(new Failure(piece.term, piece.failure));
            if (piece.firstPath != next) throw new IllegalArgumentException("a piece is missing or out of order");
            pieces.add(piece.tally.copy());
            next += piece.tally.paths();
        }
        if (next != round.endPath) throw new IllegalArgumentException("the pieces do not make up the round");
        List<Tally> known = new ArrayList<>(round.earlier);
        known.add(BlockRunner.merge(pieces.toArray(Tally[]::new), 0, pieces.size()));
        return advance(trade, known, round.mostSteps);
    }

    private Step advance(Trade trade, List<Tally> known, double mostSteps) {
        List<Tally> tallies = new ArrayList<>(known);
        AtomicReference<Round> waiting = new AtomicReference<>();
        Outcome outcome = run(trade, new ResumedRoute(tallies, (first, end, stepsAPath, here) -> {
            double steps = (double) (end - first) * (double) stepsAPath;
            if (steps <= mostSteps) return here.tally(first, end);
            waiting.set(new Round(List.copyOf(tallies), first, end, steps, mostSteps));
            throw new Pause();
        }));
        Round round = waiting.get();
        return round == null ? new Done(outcome) : round;
    }

    private Outcome run(Trade trade, Route route) {
        return runs.apply(route).value(List.of(trade)).get(0);
    }

    /** Unwinds a run. The run takes it for a failure of the trade, which whoever paused it disregards. */
    private static final class Pause extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }
}
