package dev.isopath.pricing.internal.aggregation;

import dev.isopath.pricing.Estimate;
import dev.isopath.pricing.Trade;
import dev.isopath.pricing.internal.ByCurrency;
import dev.isopath.pricing.internal.market.Curve;
import dev.isopath.pricing.internal.revaluation.ScenarioValues;
import dev.isopath.pricing.internal.run.Workers;
import dev.isopath.pricing.internal.scenario.DailyScenarios;
import dev.isopath.pricing.internal.scenario.JointModel;
import dev.isopath.pricing.market.Market;
import dev.isopath.pricing.market.RateCurve;
import dev.isopath.pricing.risk.Conversion;
import dev.isopath.pricing.risk.ExposureProfile;
import dev.isopath.pricing.risk.ExposureResult;
import dev.isopath.pricing.risk.ExposureSettings;
import dev.isopath.pricing.risk.Position;
import dev.isopath.pricing.risk.RiskStatus;
import dev.isopath.pricing.terms.Limits;
import dev.isopath.pricing.terms.Time;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One call for exposure. Netting sets are taken one after another, so only one set's sums are held at a time. */
public final class ExposureRun {
    /** How many trades of each kind the message of a set explains. */
    private static final int TRADES_TOLD = 3;

    private final List<Position> book;
    private final Market market;
    private final ExposureSettings settings;
    private final Workers workers;
    private final DailyScenarios scenarios;
    private final BookRevaluation sweep;
    private final Optional<String> doubt;

    /** By position: the first one of its netting set. */
    private final int[] sets;

    private final List<ExposureProfile> profiles = new ArrayList<>();
    private final Map<Integer, ExposureResult.FailedTrade> failures = new TreeMap<>();

    // The set that is being added up.
    private ByCurrency<Sum> sums = new ByCurrency<>(Sum::new);
    private final List<String> told = new ArrayList<>();
    private final List<String> overridden = new ArrayList<>();
    private int set;

    public ExposureRun(List<Position> positions, Market given, ExposureSettings settings, Workers workers) {
        OneProcess oneProcess = new OneProcess(workers.surfaces());
        book = positions.stream().map(oneProcess::of).toList();
        market = oneProcess.flattened(given).orElse(given);
        this.settings = settings;
        this.workers = workers;
        scenarios = BookRevaluation.scenarios(book, market, settings.paths(), dates(), settings.scenarios(), workers);
        sweep = new BookRevaluation(book, scenarios, settings.paths().pricing(), false, workers);
        doubt = Distribution.doubt(settings.scenarios(), settings.confidence());
        Map<String, Integer> firsts = new HashMap<>();
        sets = new int[book.size()];
        for (int i = 0; i < sets.length; i++) {
            String name = book.get(i).nettingSet();
            firsts.putIfAbsent(name, i);
            sets[i] = name.isEmpty() ? i : Objects.requireNonNull(firsts.get(name));
        }
    }

    public ExposureResult result() {
        List<Integer> order = IntStream.range(0, book.size())
                .boxed()
                .sorted(Comparator.<Integer>comparingInt(position -> sets[position])
                        .thenComparing(sweep.byAssets()))
                .toList();
        sweep.through(order, revalued -> revalued, workers::progress, this::add);
        closeSet();
        return new ExposureResult(
                settings,
                market.date(),
                profiles,
                List.copyOf(failures.values()),
                sweep.fans(),
                scenarios.joint().notes());
    }

    /** With a valuation date they are whole days, of which a short horizon may have fewer than the steps asked for. */
    private double[] dates() {
        double horizon = settings.horizon()
                .map(time -> JointModel.years(time, market.date()))
                .orElseGet(this::lastPayment);
        DoubleStream even = IntStream.range(1, settings.steps()).mapToDouble(step -> horizon * step / settings.steps());
        if (market.date().isPresent()) even = even.map(time -> Math.rint(time * Time.DAYS_A_YEAR) / Time.DAYS_A_YEAR);
        DoubleStream before =
                even.filter(time -> time > 0 && time < horizon - 1e-9).distinct();
        return DoubleStream.concat(before, DoubleStream.of(horizon)).toArray();
    }

    private double lastPayment() {
        Function<Trade, Double> payment =
                trade -> trade.product().timeline().payment().yearsFrom(market.date());
        return book.stream()
                .flatMap(position -> Attempt.of(position, workers, payment).result().stream())
                .filter(years -> years >= 1e-6)
                .max(Double::compare)
                .map(years -> Math.min(years, Limits.YEARS_WITH_LEAP_DAYS))
                .orElse(1 / Time.DAYS_A_YEAR);
    }

    private void add(int index, Attempt<Revalued> attempt) {
        if (sets[index] != set) closeSet();
        set = sets[index];
        if (attempt.result().isPresent()) {
            sums.in(attempt.result().get().currency())
                    .add(index, attempt.result().get());
            String remark = Members.joined(
                    sweep.overrides(index),
                    book.get(index).remark().equals(OneProcess.REMARK) ? OneProcess.REMARK : "");
            if (!remark.isEmpty() && overridden.size() < TRADES_TOLD)
                overridden.add(book.get(index).id() + ": " + remark);
            return;
        }
        failures.put(index, new ExposureResult.FailedTrade(book.get(index).id(), name(), attempt.failure()));
        if (told.size() < TRADES_TOLD) told.add(book.get(index).id() + ": " + attempt.failure());
        sums.addFailure(sweep.currency(index));
    }

    private void closeSet() {
        List<ByCurrency.Entry<Sum>> totals = sums.entriesOrUnnamed();
        for (ByCurrency.Entry<Sum> total : totals)
            profiles.add(total.sum().close(total.currency(), total.failed(), totals.size()));
        sums = new ByCurrency<>(Sum::new);
        told.clear();
        overridden.clear();
    }

    private String name() {
        Position first = book.get(set);
        return first.nettingSet().isEmpty() ? first.id() : first.nettingSet();
    }

    /** A set's positions in one currency. */
    private final class Sum {
        private final Members members = new Members();
        private final ScenarioValues today = new ScenarioValues(1);
        private List<ScenarioValues> samples = List.of();
        private Optional<Trade> first = Optional.empty();

        void add(int index, Revalued revalued) {
            members.add(Members.status(revalued.today()), sweep.assets(index));
            today.addToday(revalued.units(), revalued.today());
            for (int date = 0; date < samples.size(); date++)
                samples.get(date).add(revalued.samples().get(date));
            if (samples.isEmpty()) samples = revalued.samples();
            if (first.isEmpty() && !sweep.assets(index).isEmpty())
                first = book.get(index).trade();
        }

        ExposureProfile close(String currency, long failed, int currencies) {
            members.addFailures(failed);
            Optional<String> obstacle = members.obstacle(scenarios.joint());
            if (obstacle.isPresent())
                return new ExposureProfile(name(), RiskStatus.ERROR, obstacle.get(), currency, 0, List.of());
            String message = Members.joined(
                    members.message(doubt),
                    String.join("; ", told),
                    String.join("; ", overridden),
                    currencies > 1
                            ? "its currencies are not netted with each other, unless they are converted to one"
                            : "");
            return new ExposureProfile(
                    name(), members.status(doubt), message, currency, members.valued(), points(currency));
        }

        private List<ExposureProfile.Point> points(String currency) {
            if (samples.isEmpty()) return List.of();
            ExposureProfile.Point[] points = new ExposureProfile.Point[samples.size() + 1];
            Estimate positive = partToday(1);
            points[0] = new ExposureProfile.Point(market.date(), 0, positive, positive, partToday(-1), positive);
            DoubleUnaryOperator discount = discount(currency);
            workers.loop().forEach(samples.size(), () -> date -> points[date + 1] = point(date, discount));
            return List.of(points);
        }

        private Estimate partToday(double side) {
            double value = side * today.values()[0];
            return new Estimate(Math.max(0, value), value + 4 * today.pricingError() > 0 ? today.pricingError() : 0);
        }

        private ExposureProfile.Point point(int date, DoubleUnaryOperator discount) {
            double time = scenarios.time(date);
            Distribution values = new Distribution(samples.get(date), settings.confidence());
            Estimate expected = values.meanPart(1);
            Estimate quantile = values.quantile();
            boolean positive = quantile.value() + 4 * quantile.standardError() > 0;
            return new ExposureProfile.Point(
                    market.date().map(day -> day.plusDays(Math.round(time * Time.DAYS_A_YEAR))),
                    time,
                    expected,
                    expected.times(discount.applyAsDouble(time)),
                    values.meanPart(-1),
                    new Estimate(Math.max(0, quantile.value()), positive ? quantile.standardError() : 0));
        }

        /** By the currency's curve: the market's, that of an exchange rate's foreign side, or a trade's own. */
        private DoubleUnaryOperator discount(String currency) {
            Stream<RateCurve> foreign = settings.paths().conversion().stream()
                    .flatMap(conversion -> conversion.foreignCurrencies().entrySet().stream())
                    .sorted(Map.Entry.comparingByKey(String.CASE_INSENSITIVE_ORDER))
                    .filter(rate ->
                            rate.getValue().equals(currency) && market.assets().containsKey(rate.getKey()))
                    .map(rate -> market.asset(rate.getKey()).dividendYield());
            Stream<RateCurve> ofOtherUnits = new TreeMap<>(market.rates())
                    .entrySet().stream()
                            .filter(rate -> Conversion.majorUnit(rate.getKey()).equals(Conversion.majorUnit(currency)))
                            .map(Map.Entry::getValue);
            RateCurve curve = Optional.ofNullable(market.rates().get(currency))
                    .or(ofOtherUnits::findFirst)
                    .or(foreign::findFirst)
                    .or(() -> first.map(trade -> trade.market().rates().get(currency)))
                    .orElse(RateCurve.ZERO);
            Curve rates = Curve.of(curve, market.date(), "rate", currency);
            return time -> StrictMath.exp(-rates.between(0, time));
        }
    }
}
