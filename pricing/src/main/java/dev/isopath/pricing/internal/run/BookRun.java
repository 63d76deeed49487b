package dev.isopath.pricing.internal.run;

import dev.isopath.engine.internal.run.BlockRunner;
import dev.isopath.engine.internal.run.Crew;
import dev.isopath.engine.internal.run.Route;
import dev.isopath.engine.internal.run.ScratchPool;
import dev.isopath.pricing.Failure;
import dev.isopath.pricing.Monitor;
import dev.isopath.pricing.Outcome;
import dev.isopath.pricing.Settings;
import dev.isopath.pricing.Trade;
import dev.isopath.pricing.Valuation;
import dev.isopath.pricing.internal.contract.Contract;
import dev.isopath.pricing.internal.market.TradeMarket;
import dev.isopath.pricing.market.Market;
import dev.isopath.pricing.payoff.Product;
import dev.isopath.pricing.terms.InvalidTermException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;

/** One call of a pricer. Threads take trades in turn, and share the blocks of the last ones. */
public final class BookRun {
    private final Crew crew;
    private final BlockRunner runner;
    private final Settings settings;
    private final Monitor monitor;
    private final Thread caller = Thread.currentThread();

    public BookRun(Crew crew, ScratchPool scratch, Settings settings, Monitor monitor) {
        this(crew, scratch, settings, monitor, Route.HERE);
    }

    public BookRun(Crew crew, ScratchPool scratch, Settings settings, Monitor monitor, Route route) {
        this.crew = crew;
        this.runner = new BlockRunner(crew, scratch, settings.seed(), route);
        this.settings = settings;
        this.monitor = monitor;
    }

    /** Values one product, and lets whatever goes wrong reach the caller. */
    public Valuation value(Product product, Market market) {
        return value(product, market, new Pulse(this::cancelled, parts -> {}));
    }

    /** The steps that a trade's payoff needs for a price within a multiple of the tolerance. */
    public Steps steps(Contract contract, TradeMarket market, double tolerances) {
        Settings looser = settings.withTolerance(tolerances * settings.tolerance());
        return Steps.of(contract, market, looser, runner, new Pulse(this::cancelled, parts -> {}));
    }

    public List<Outcome> value(List<Trade> book) {
        Outcome[] outcomes = new Outcome[book.size()];
        AtomicLong done = new AtomicLong();
        LongConsumer advanced = parts -> monitor.progress((double) done.addAndGet(parts) / (Pulse.PARTS * book.size()));
        crew.forEach(book.size(), () -> item -> {
            Pulse pulse = new Pulse(this::cancelled, advanced);
            outcomes[item] = outcome(book.get(item), pulse);
            monitor.finished(item, outcomes[item]);
            pulse.finish();
        });
        return List.of(outcomes);
    }

    private Outcome outcome(Trade trade, Pulse pulse) {
        try {
            return value(trade.product(), trade.market(), pulse);
        } catch (InvalidTermException e) {
            return new Failure(e.term(), String.valueOf(e.getMessage()));
        } catch (RuntimeException | AssertionError | StackOverflowError | LinkageError e) {
            pulse.check();
            return new Failure("", "the payoff failed with " + e);
        }
    }

    private Valuation value(Product product, Market market, Pulse pulse) {
        pulse.check();
        try {
            return TradeRun.value(product, market, settings, runner, pulse);
        } catch (ScratchPool.TooLargeException e) {
            throw new InvalidTermException("", String.valueOf(e.getMessage()));
        }
    }

    private boolean cancelled() {
        return caller.isInterrupted() || monitor.cancelled();
    }
}
