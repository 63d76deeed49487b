package dev.isopath.pricing.internal.aggregation;

import dev.isopath.pricing.Trade;
import dev.isopath.pricing.internal.Require;
import dev.isopath.pricing.internal.run.Workers;
import dev.isopath.pricing.risk.Position;
import java.util.Optional;
import java.util.function.Function;

/** What became of one position: a result, or the reason why there is none. */
record Attempt<T>(Optional<T> result, String failure) {
    /** Whatever goes wrong with the trade is caught, unless it is the end of the run. */
    static <T> Attempt<T> of(Position position, Workers workers, Function<Trade, T> work) {
        if (position.trade().isEmpty()) return new Attempt<>(Optional.empty(), position.remark());
        String source = position.source().isEmpty() ? "" : position.source() + ": ";
        return workers.isolating(
                () -> new Attempt<>(Optional.of(work.apply(position.trade().get())), ""),
                failure -> new Attempt<>(Optional.empty(), source + failure.message()));
    }

    static void requireFinite(double amount) {
        Require.that(
                Double.isFinite(amount * amount),
                "quantity",
                "the position's value is out of range: check its quantity, its payoff and its volatility");
    }
}
