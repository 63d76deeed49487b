package dev.isopath.pricing.internal.ageing;

import static dev.isopath.engine.internal.kernel.Rows.LANES;

import dev.isopath.pricing.Settings;
import dev.isopath.pricing.Trade;
import dev.isopath.pricing.Valuation;
import dev.isopath.pricing.internal.contract.Contract;
import dev.isopath.pricing.internal.market.TradeMarket;
import dev.isopath.pricing.internal.run.BookRun;
import dev.isopath.pricing.internal.run.Steps;
import dev.isopath.pricing.internal.scenario.DailyScenarios;
import dev.isopath.pricing.internal.scenario.Workers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Values one unit of a trade in every scenario, on each of their dates. */
public final class Revaluation {
    /** Time steps are chosen as for a price of this many times the tolerance, which is still well inside the errors. */
    private static final double STEP_TOLERANCES = 4;

    private final Life life;
    private final Settings settings;
    private final BookRun pricing;
    private final boolean forLoss;
    private final double scale;
    private final List<Sample> samples;

    private Revaluation(Life life, Settings settings, BookRun pricing, boolean forLoss, List<Sample> samples) {
        this.life = life;
        this.settings = settings;
        this.pricing = pricing;
        this.forLoss = forLoss;
        this.samples = samples;
        scale = life.contract().scale(life.market());
    }

    /**
     * One sample a date, for a trade that has been priced today.
     *
     * @param forLoss whether values include the cash received since today, and only their tails matter
     */
    public static List<Sample> of(
            Contract contract,
            DailyScenarios scenarios,
            boolean forLoss,
            Settings settings,
            BookRun pricing,
            Workers workers) {
        List<Sample> samples = Stream.generate(() -> new Sample(scenarios.count()))
                .limit(scenarios.dates())
                .toList();
        int dates = (int) IntStream.range(0, scenarios.dates())
                .filter(date -> forLoss || scenarios.time(date) <= contract.payment() + Life.INSTANT)
                .count();
        if (contract.hasExpired() || dates == 0) return samples;
        TradeMarket market = contract.market(settings.repairCorrelation(), note -> {});
        Life life = new Life(contract, market, scenarios, dates, workers);
        new Revaluation(life, settings, pricing, forLoss, samples).run(workers);
        return samples;
    }

    private void run(Workers workers) {
        int alive = (int) IntStream.range(0, life.dates())
                .filter(date -> !life.isSettled(date))
                .count();
        Nesting nesting = new Nesting(life, forLoss, settings.tolerance(), scale);
        for (int date = alive; date < life.dates(); date++) nesting.settle(date, samples.get(date));
        Optional<Reduction> reduction =
                alive == 0 ? Optional.empty() : Reduction.of(life.contract(), life.market(), forLoss);
        if (reduction.isPresent()) {
            List<Reduction.States> states = states(reduction.get(), alive);
            workers.crew().forEach(alive, () -> date -> interpolate(reduction.get(), states.get(date), date));
        } else if (alive > 0) {
            Steps steps = pricing.steps(life.contract(), life.market(), STEP_TOLERANCES);
            for (int date = 0; date < alive; date++) {
                nesting.simulate(date, steps.grid(), samples.get(date));
                samples.get(date).addError(1, new Valuation.Noise(List.of(), steps.bias()));
            }
        }
        nesting.run();
    }

    private List<Reduction.States> states(Reduction reduction, int dates) {
        List<Reduction.States> all = Stream.generate(
                        () -> new Reduction.States(life.scenarios().count()))
                .limit(dates)
                .toList();
        life.walk(0, () -> {
            Reduction.States rows = new Reduction.States(LANES);
            return (block, lived) -> {
                if (lived.date() >= dates) return;
                rows.reset();
                reduction.read(lived, rows);
                rows.copyTo(
                        all.get(lived.date()), block * LANES, life.scenarios().lanes(block));
            };
        });
        return all;
    }

    /** The pricing error is taken to be that of the least certain node, at the mean size. */
    private void interpolate(Reduction reduction, Reduction.States states, int date) {
        Sample sample = samples.get(date);
        Rolled rolled = new Rolled(life.contract(), life.market(), life.time(date));
        double tolerance = settings.tolerance() * (reduction.isPerUnitOfSpot() ? 1 : scale);
        List<Valuation> nodes = new ArrayList<>();
        for (boolean flag : List.of(false, true)) {
            int[] points = IntStream.range(0, sample.size())
                    .filter(i -> (states.flag()[i] == 1) == flag)
                    .toArray();
            if (points.length == 0) continue;
            DoubleFunction<Valuation> price = x -> {
                Trade aged = reduction.aged(rolled, x, flag);
                return pricing.value(aged.product(), aged.market());
            };
            Interpolation interpolation =
                    new Interpolation(price, tolerance, states.x(), sample.values(), sample.misfit());
            interpolation.fill(points, reduction.features(rolled).toArray());
            nodes.addAll(interpolation.nodes());
        }
        for (int i = 0; i < sample.size(); i++) {
            // No product that has a reduction pays less than 0, though a quartic may dip below it.
            sample.values()[i] = states.fixed()[i] + states.size()[i] * Math.max(0, sample.values()[i]);
            sample.misfit()[i] *= states.size()[i];
        }
        Valuation leastCertain = Collections.max(nodes, Comparator.comparingDouble(Valuation::standardError));
        sample.addError(Sample.mean(states.size()), leastCertain.noise());
    }
}
