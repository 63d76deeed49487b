package dev.isopath.pricing.internal.contract;

import dev.isopath.pricing.internal.Require;
import dev.isopath.pricing.internal.market.Grid;
import dev.isopath.pricing.internal.market.MarketReading;
import dev.isopath.pricing.internal.market.Strikes;
import dev.isopath.pricing.internal.market.TradeMarket;
import dev.isopath.pricing.market.Asset;
import dev.isopath.pricing.market.Market;
import dev.isopath.pricing.payoff.Product;
import dev.isopath.pricing.payoff.Timeline;
import dev.isopath.pricing.payoff.Underlying;
import dev.isopath.pricing.terms.InvalidTermException;
import dev.isopath.pricing.terms.Limits;
import dev.isopath.pricing.terms.Schedule;
import dev.isopath.pricing.terms.Time;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.DoublePredicate;
import java.util.stream.DoubleStream;

/** A product with its timeline checked and set against a market's date and fixings. */
public final class Contract {
    private final Product product;
    private final Timeline timeline;
    private final Optional<LocalDate> today;
    private final List<String> namesAsGiven;
    private final List<String> names;
    private final MarketReading reading;
    private final double expiry;
    private final double payment;
    private final List<Watch> watches = new ArrayList<>();

    public Contract(Product product, Market market) {
        this.product = product;
        timeline = product.timeline();
        today = market.date();
        Require.that(!timeline.observations().isEmpty(), "", "the product's timeline observes nothing");
        namesAsGiven = timeline.observations().stream()
                .flatMap(observation -> observation.underlying().members().stream())
                .map(Underlying.Member::name)
                .distinct()
                .toList();
        Require.between("assets", namesAsGiven.size(), 1, Limits.ASSETS);
        names = namesAsGiven.stream().sorted(String.CASE_INSENSITIVE_ORDER).toList();
        reading = new MarketReading(market, names, Strikes.of(product));
        expiry = years(timeline.expiry());
        payment = years(timeline.payment());
        if (payment > Limits.YEARS_WITH_LEAP_DAYS) {
            throw new InvalidTermException("expiry", "a trade must end within " + Limits.YEARS + " years of today");
        }
        if (payment < expiry) {
            throw new InvalidTermException(
                    "payment_date",
                    "the payment, " + timeline.payment() + ", is before the expiry, " + timeline.expiry());
        }
        if (hasExpired()) return;
        List<Asset> assets = names.stream().map(market::asset).toList();
        for (Timeline.Observation observation : timeline.observations()) {
            Watch watch = new Watch(observation, names, assets, today);
            if (watch.end() > expiry + Grid.SAME_TIME) {
                throw new InvalidTermException(
                        "expiry",
                        "the last observation, " + observation.schedule().end() + ", is after the expiry, "
                                + timeline.expiry());
            }
            watches.add(watch);
        }
    }

    public Product product() {
        return product;
    }

    public Timeline timeline() {
        return timeline;
    }

    public Optional<LocalDate> today() {
        return today;
    }

    public String currency() {
        return reading.currency();
    }

    /** Whether its last payment was before today. */
    public boolean hasExpired() {
        return payment < 0;
    }

    public double payment() {
        return payment;
    }

    public double years(Time time) {
        return time.yearsFrom(today);
    }

    public List<Watch> watches() {
        return watches;
    }

    /** The positions of its assets, in the order in which the product names them. */
    public int[] assetsAsGiven() {
        return namesAsGiven.stream().mapToInt(names::indexOf).toArray();
    }

    public Basket basket(Underlying underlying) {
        for (Underlying.Member member : underlying.members()) {
            Require.that(names.contains(member.name()), "", "the timeline does not observe " + member.name());
        }
        return new Basket(underlying, names);
    }

    /** Where an observation is in {@link #watches}. */
    public int indexOf(Underlying underlying, Schedule schedule) {
        for (int i = 0; i < watches.size(); i++) {
            Timeline.Observation observation = watches.get(i).observation();
            if (observation.schedule().equals(schedule)
                    && observation.underlying().equals(underlying)) return i;
        }
        throw new InvalidTermException("", "the payoff asks for prices that its timeline does not observe");
    }

    public Watch watch(Underlying underlying, Schedule schedule) {
        return watches.get(indexOf(underlying, schedule));
    }

    /** The part of the market that it needs. The notes are told of a repaired correlation. */
    public TradeMarket market(boolean repairCorrelation, Consumer<String> notes) {
        return reading.upTo(expiry, watches.stream().anyMatch(Watch::hasFuture), repairCorrelation, notes);
    }

    /** What a tolerance is a fraction of. */
    public double scale(TradeMarket market) {
        return timeline.cashAmount().orElseGet(() -> watches.get(0).basket().scale(market.spots()));
    }

    /**
     * The fewest times on which lognormal paths are exact. Besides the observations, they are where a parameter changes
     * inside a continuous window, and, if there are several assets, wherever a volatility does.
     */
    public Grid grid(TradeMarket market) {
        double last = watches.stream().mapToDouble(Watch::end).max().orElseThrow();
        List<Watch> windows = watches.stream().filter(Watch::isContinuous).toList();
        DoublePredicate inWindow = time -> windows.stream().anyMatch(w -> w.start() < time && time < w.end());
        DoubleStream knots = DoubleStream.concat(
                market.knots().filter(inWindow),
                market.volatilityKnots().filter(time -> names.size() > 1 && time < last));
        Grid grid = Grid.through(
                DoubleStream.concat(watches.stream().flatMapToDouble(Watch::future), knots),
                windows.isEmpty() ? time -> false : inWindow);
        if ((long) grid.steps() * names.size() > Limits.DATES_TIMES_ASSETS) {
            throw new InvalidTermException(
                    "",
                    grid.steps() + " dates x " + names.size() + " assets is past the limit of "
                            + Limits.DATES_TIMES_ASSETS + ": observe less often");
        }
        return grid;
    }
}
