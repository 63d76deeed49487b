package dev.isopath.pricing.internal.book;

import dev.isopath.engine.internal.run.ScratchPool;
import dev.isopath.pricing.Trade;
import dev.isopath.pricing.internal.Require;
import dev.isopath.pricing.internal.scenario.Workers;
import dev.isopath.pricing.risk.Position;
import dev.isopath.pricing.terms.InvalidTermException;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Function;

/** What became of one position: a result, or the reason why there is none. */
record Attempt<T>(Optional<T> result, String failure) {
    /** Whatever goes wrong with the trade is caught, unless it is the end of the run. */
    static <T> Attempt<T> of(Position position, Workers workers, Function<Trade, T> work) {
        if (position.trade().isEmpty()) return new Attempt<>(Optional.empty(), position.remark());
        String failure;
        try {
            return new Attempt<>(Optional.of(work.apply(position.trade().get())), "");
        } catch (InvalidTermException | ScratchPool.TooLargeException e) {
            failure = String.valueOf(e.getMessage());
        } catch (CancellationException e) {
            throw e;
        } catch (RuntimeException | AssertionError | StackOverflowError | LinkageError e) {
            workers.check();
            failure = "the payoff failed with " + e;
        }
        return new Attempt<>(
                Optional.empty(), position.source().isEmpty() ? failure : position.source() + ": " + failure);
    }

    static void requireFinite(double amount) {
        Require.that(
                Double.isFinite(amount * amount),
                "quantity",
                "the position's value is out of range: check its quantity, its payoff and its volatility");
    }
}
