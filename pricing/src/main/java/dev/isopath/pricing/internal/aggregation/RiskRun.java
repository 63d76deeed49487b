package dev.isopath.pricing.internal.aggregation;

import dev.isopath.pricing.Estimate;
import dev.isopath.pricing.Valuation;
import dev.isopath.pricing.internal.ByCurrency;
import dev.isopath.pricing.internal.revaluation.ScenarioValues;
import dev.isopath.pricing.internal.run.Workers;
import dev.isopath.pricing.internal.scenario.DailyScenarios;
import dev.isopath.pricing.internal.scenario.JointModel;
import dev.isopath.pricing.market.Market;
import dev.isopath.pricing.risk.Position;
import dev.isopath.pricing.risk.RiskResult;
import dev.isopath.pricing.risk.RiskRow;
import dev.isopath.pricing.risk.RiskSettings;
import dev.isopath.pricing.risk.RiskStatus;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * One call for value at risk. A first pass gives each position's own figures and the totals. Contributions need the
 * totals' tails, so the positions whose losses the heap had no room to keep are then revalued again.
 */
public final class RiskRun {
    private static final double SHARE_OF_HEAP = 0.25;

    /** A position's figures so far, and its loss in each scenario. */
    private record Loss(Valuation today, String currency, RiskRow.Figures figures, ScenarioValues sample) {}

    private final List<Position> book;
    private final RiskSettings settings;
    private final Workers workers;
    private final DailyScenarios scenarios;
    private final BookRevaluation sweep;
    private final Optional<String> doubt;
    private final RiskRow[] rows;
    private final ByCurrency<Sum> sums = new ByCurrency<>(Sum::new);
    private final Map<Integer, ScenarioValues> kept = new HashMap<>();
    private final long room;

    public RiskRun(List<Position> book, Market market, RiskSettings settings, Workers workers) {
        this.book = book;
        this.settings = settings;
        this.workers = workers;
        double[] horizon = {JointModel.years(settings.horizon(), market.date())};
        scenarios = BookRevaluation.scenarios(book, market, settings.paths(), horizon, settings.scenarios(), workers);
        sweep = new BookRevaluation(book, scenarios, settings.paths().pricing(), true, workers);
        doubt = Distribution.doubt(settings.scenarios(), settings.confidence());
        rows = new RiskRow[book.size()];
        room = (long) (Runtime.getRuntime().maxMemory() * SHARE_OF_HEAP)
                / ((long) ScenarioValues.BYTES_A_SCENARIO * settings.scenarios());
    }

    public RiskResult result() {
        List<Integer> order =
                IntStream.range(0, book.size()).boxed().sorted(sweep.byAssets()).toList();
        double firstShare = book.size() / (book.size() + Math.max(0.0, (double) (book.size() - room)));
        sweep.through(order, this::loss, done -> workers.progress(firstShare * done), this::add);
        List<RiskResult.Total> totals = sums.entriesOrUnnamed().stream()
                .map(total -> total.sum().close(total.currency(), total.failed()))
                .toList();
        kept.forEach(this::contribute);
        List<Integer> again = order.stream()
                .filter(i -> !kept.containsKey(i)
                        && rows[i].figures().isPresent()
                        && sums.in(rows[i].currency()).contributions.isPresent())
                .toList();
        kept.clear();
        sweep.through(
                again,
                RiskRun::losses,
                done -> workers.progress(firstShare + (1 - firstShare) * done),
                (position, losses) -> contribute(position, losses.result().orElseThrow()));
        workers.progress(1);
        JointModel joint = scenarios.joint();
        return new RiskResult(settings, joint.market().date(), List.of(rows), totals, sweep.fans(), joint.notes());
    }

    private static ScenarioValues losses(Revalued revalued) {
        ScenarioValues sample = revalued.samples().get(0);
        sample.scale(-1, 1, Optional.empty());
        sample.addToday(revalued.units(), revalued.today());
        return sample;
    }

    private Loss loss(Revalued revalued) {
        ScenarioValues sample = losses(revalued);
        Distribution losses = new Distribution(sample, settings.confidence());
        RiskRow.Figures figures =
                new RiskRow.Figures(revalued.value(), losses.quantile(), losses.shortfall(), Optional.empty());
        return new Loss(revalued.today(), revalued.currency(), figures, sample);
    }

    private void add(int index, Attempt<Loss> attempt) {
        Position position = book.get(index);
        if (attempt.result().isEmpty()) {
            Optional<String> currency = sweep.currency(index);
            sums.addFailure(currency);
            rows[index] = new RiskRow(
                    position.id(), RiskStatus.ERROR, attempt.failure(), currency.orElse(""), Optional.empty());
            return;
        }
        Loss loss = attempt.result().get();
        RiskStatus status = Members.status(loss.today());
        Sum sum = sums.in(loss.currency());
        sum.members.add(status, sweep.assets(index));
        sum.value += loss.figures().value();
        sum.losses.add(loss.sample());
        if (kept.size() < room) kept.put(index, loss.sample());
        Optional<String> own = doubt.filter(any -> status != RiskStatus.EXPIRED);
        rows[index] = new RiskRow(
                position.id(),
                own.isPresent() ? RiskStatus.UNRESOLVED : status,
                Members.joined(loss.today().message(), position.remark(), sweep.overrides(index), own.orElse("")),
                loss.currency(),
                Optional.of(loss.figures()));
    }

    private void contribute(int index, ScenarioValues losses) {
        RiskRow row = rows[index];
        Optional<Estimate> contribution = sums.in(row.currency()).contributions.map(tail -> tail.of(losses));
        RiskRow.Figures own = row.figures().orElseThrow();
        RiskRow.Figures figures =
                new RiskRow.Figures(own.value(), own.valueAtRisk(), own.expectedShortfall(), contribution);
        rows[index] = new RiskRow(row.id(), row.status(), row.message(), row.currency(), Optional.of(figures));
    }

    /** The positions in one currency. */
    private final class Sum {
        private final Members members = new Members();
        private final ScenarioValues losses = new ScenarioValues(settings.scenarios());
        private double value;

        /** Present once the total is closed with figures. */
        private Optional<Contributions> contributions = Optional.empty();

        RiskResult.Total close(String currency, long failed) {
            members.addFailures(failed);
            Optional<String> obstacle = members.obstacle(scenarios.joint());
            RiskStatus status = obstacle.isPresent() ? RiskStatus.ERROR : members.status(doubt);
            String message = obstacle.orElse(members.message(doubt));
            if (obstacle.isPresent() || members.valued() == 0) {
                return new RiskResult.Total(
                        new RiskRow(RiskRow.TOTAL, status, message, currency, Optional.empty()), List.of());
            }
            Distribution distribution = new Distribution(losses, settings.confidence());
            contributions = Optional.of(distribution.contributions());
            Estimate shortfall = distribution.shortfall();
            RiskRow.Figures figures =
                    new RiskRow.Figures(value, distribution.quantile(), shortfall, Optional.of(shortfall));
            return new RiskResult.Total(
                    new RiskRow(
                            RiskRow.TOTAL,
                            status,
                            Members.joined(message, distribution.noiseRemark()),
                            currency,
                            Optional.of(figures)),
                    Arrays.stream(losses.values()).boxed().toList());
        }
    }
}
