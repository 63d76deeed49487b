package dev.isopath.pricing.internal.aggregation;

import dev.isopath.pricing.Estimate;
import dev.isopath.pricing.Settings;
import dev.isopath.pricing.Status;
import dev.isopath.pricing.Trade;
import dev.isopath.pricing.Valuation;
import dev.isopath.pricing.internal.ByCurrency;
import dev.isopath.pricing.internal.market.ExchangeRates;
import dev.isopath.pricing.internal.revaluation.ScenarioValues;
import dev.isopath.pricing.internal.run.BookRun;
import dev.isopath.pricing.internal.run.Workers;
import dev.isopath.pricing.internal.scenario.JointModel;
import dev.isopath.pricing.market.Market;
import dev.isopath.pricing.payoff.Product;
import dev.isopath.pricing.risk.Conversion;
import dev.isopath.pricing.risk.Position;
import dev.isopath.pricing.risk.RiskRow;
import dev.isopath.pricing.risk.RiskStatus;
import dev.isopath.pricing.risk.Shock;
import dev.isopath.pricing.risk.StressRow;
import dev.isopath.pricing.terms.InvalidTermException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** One call for stress: the book today, and then under each shock on the same random numbers. */
public final class StressRun {
    private static final int BATCH = 1024;

    /** A position under a shock. The change is a sample of one, so that its errors add up replicate by replicate. */
    private record Change(Valuation shocked, RiskStatus status, String currency, double value, ScenarioValues change) {}

    private final List<Position> book;
    private final Market market;
    private final Settings settings;
    private final Workers workers;
    private final BookRun pricing;
    private final ExchangeRates rates;
    private final AtomicLong done = new AtomicLong();
    private final List<Attempt<Valuation>> today = new ArrayList<>();
    private double valuations;

    /** Of the market, only the exchange rates are used. */
    public StressRun(
            List<Position> book, Market market, Settings settings, Optional<Conversion> conversion, Workers workers) {
        this.book = book;
        this.market = market;
        this.settings = settings;
        this.workers = workers;
        pricing = workers.pricing(settings);
        rates = JointModel.exchangeRates(market, conversion);
    }

    public void run(List<Shock> shocks, Consumer<StressRow> rows) {
        valuations = (double) book.size() * (shocks.size() + 1);
        this.<Valuation>forEach(
                index -> Attempt.of(book.get(index), workers, trade -> pricing.value(trade.product(), trade.market())),
                (index, valuation) -> today.add(valuation));
        for (Shock shock : shocks) run(shock, rows);
    }

    private void run(Shock shock, Consumer<StressRow> rows) {
        ByCurrency<Sum> sums = new ByCurrency<>(Sum::new);
        this.<Change>forEach(index -> attempt(index, shock), (index, attempt) -> {
            Position position = book.get(index);
            if (attempt.result().isPresent()) {
                Change change = attempt.result().get();
                sums.in(change.currency()).add(change);
                String message = Members.joined(notes(index, change.shocked()), position.remark());
                rows.accept(new StressRow(
                        shock.name(),
                        OptionalInt.of(index),
                        position.id(),
                        change.status(),
                        message,
                        change.currency(),
                        figures(change.value(), change.change())));
                return;
            }
            Optional<String> currency = rates.target().or(position::currency);
            sums.addFailure(currency);
            rows.accept(new StressRow(
                    shock.name(),
                    OptionalInt.of(index),
                    position.id(),
                    RiskStatus.ERROR,
                    attempt.failure(),
                    currency.orElse(""),
                    Optional.empty()));
        });
        for (ByCurrency.Entry<Sum> total : sums.entriesOrUnnamed()) {
            total.sum().members.addFailures(total.failed());
            rows.accept(total.sum().row(shock, total.currency()));
        }
    }

    /** Today's notes count too: a shocked market no longer has the quotes that were set aside. */
    private String notes(int index, Valuation shocked) {
        return Members.joined(Stream.of(today.get(index).result().orElseThrow(), shocked)
                .flatMap(valuation -> Arrays.stream(valuation.message().split("; ", -1)))
                .distinct()
                .toArray(String[]::new));
    }

    private Attempt<Change> attempt(int index, Shock shock) {
        Attempt<Valuation> base = today.get(index);
        if (base.result().isEmpty()) return new Attempt<>(Optional.empty(), base.failure());
        return Attempt.of(
                book.get(index), workers, trade -> change(trade, base.result().get(), shock));
    }

    private Change change(Trade trade, Valuation base, Shock shock) {
        boolean alive = base.status() != Status.EXPIRED;
        Optional<Market> moved = alive
                ? ShockedMarket.market(
                        trade.market(), trade.product().timeline().underlyings(), shock, workers.surfaces())
                : Optional.empty();
        Valuation shocked =
                moved.map(found -> value(trade.product(), found, base)).orElse(base);
        String currency = base.currency();
        double before = alive
                ? trade.quantity()
                        * rates.worth(currency, asset -> market.asset(asset).spot())
                : 0;
        double after = alive
                ? trade.quantity()
                        * rates.worth(
                                currency,
                                asset -> market.asset(asset).spot()
                                        * (1 + shock.moveOf(asset).spot()))
                : 0;
        ScenarioValues change = new ScenarioValues(1);
        change.addToday(moved.isPresent() ? after : after - before, shocked);
        if (moved.isPresent()) change.addToday(-before, base);
        Attempt.requireFinite(Math.abs(after * shocked.price()) + Math.abs(change.values()[0]));
        RiskStatus status = Members.status(base.status() == Status.UNRESOLVED ? base : shocked);
        return new Change(shocked, status, rates.reported(currency), after * shocked.price() + 0.0, change);
    }

    /** A run that stops at fewer paths than today's did would leave today's later paths unmatched. */
    private Valuation value(Product product, Market shocked, Valuation base) {
        Valuation found;
        try {
            found = pricing.value(product, shocked);
        } catch (InvalidTermException e) {
            throw new InvalidTermException(e.term(), "today's market is sound, but after the shock " + e.getMessage());
        }
        if (found.paths() == 0 || found.paths() >= base.paths()) return found;
        return workers.pricing(settings.withPaths(base.paths())).value(product, shocked);
    }

    private <T> void forEach(IntFunction<Attempt<T>> work, BiConsumer<Integer, Attempt<T>> results) {
        for (int start = 0; start < book.size(); start += BATCH) {
            int first = start;
            AtomicReferenceArray<Attempt<T>> attempts =
                    new AtomicReferenceArray<>(Math.min(BATCH, book.size() - first));
            workers.loop().forEach(attempts.length(), () -> item -> {
                workers.check();
                attempts.set(item, work.apply(first + item));
                workers.progress(done.incrementAndGet() / valuations);
            });
            for (int item = 0; item < attempts.length(); item++) results.accept(first + item, attempts.get(item));
        }
    }

    private static Optional<StressRow.Figures> figures(double value, ScenarioValues change) {
        return Optional.of(new StressRow.Figures(value, new Estimate(change.values()[0], change.pricingError())));
    }

    /** The positions in one currency. */
    private static final class Sum {
        private final Members members = new Members();
        private final ScenarioValues change = new ScenarioValues(1);
        private double value;

        void add(Change position) {
            members.add(position.status(), List.of());
            value += position.value();
            change.add(position.change());
        }

        StressRow row(Shock shock, String currency) {
            return new StressRow(
                    shock.name(),
                    OptionalInt.empty(),
                    RiskRow.TOTAL,
                    members.status(Optional.empty()),
                    members.message(Optional.empty()),
                    currency,
                    members.valued() > 0 ? figures(value, change) : Optional.empty());
        }
    }
}
