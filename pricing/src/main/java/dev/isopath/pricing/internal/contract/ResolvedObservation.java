package dev.isopath.pricing.internal.contract;

import dev.isopath.pricing.internal.graph.ScheduleDates;
import dev.isopath.pricing.internal.market.TradeMarket;
import dev.isopath.pricing.market.Asset;
import dev.isopath.pricing.payoff.Timeline;
import dev.isopath.pricing.terms.Schedule;
import dev.isopath.pricing.terms.Time;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** One observation of a timeline: a basket through a schedule, with its dates in years and its history looked up. */
public final class ResolvedObservation {
    private final Timeline.Observation observation;
    private final Basket basket;

    /** Every date, or the start and the end of a continuous window. */
    private final double[] times;

    private final int datesBeforeToday;
    private final int datesKnown;
    private final FixingHistory history;

    /** Today's fixing of each of the trade's assets, and NaN where it is not yet published. */
    private final double[] published;

    ResolvedObservation(
            Timeline.Observation observation, List<String> names, List<Asset> assets, Optional<LocalDate> today) {
        this.observation = observation;
        basket = new Basket(observation.underlying(), names);
        times = ScheduleDates.years(observation.schedule(), today);
        datesBeforeToday = (int) Arrays.stream(times).filter(time -> time < 0).count();
        datesKnown = (int) Arrays.stream(times).filter(time -> time <= 0).count();
        Time date = today.map(Time::of).orElse(Time.TODAY);
        published = assets.stream()
                .mapToDouble(asset -> FixingHistory.close(asset, date))
                .toArray();
        if (isContinuous() && today.isPresent() && start() < 0) {
            LocalDate last = end() < 0 ? day(today.get(), end()) : today.get().minusDays(1);
            LocalDate first = day(today.get(), start());
            history = FixingHistory.ofCloses(basket, assets, first.isAfter(last) ? last : first, last);
        } else {
            List<Time> past = Arrays.stream(times, 0, datesBeforeToday)
                    .mapToObj(time -> today.map(now -> Time.of(day(now, time))).orElseGet(() -> Time.years(time)))
                    .toList();
            history = FixingHistory.onDates(basket, assets, past);
        }
    }

    public Timeline.Observation observation() {
        return observation;
    }

    public Basket basket() {
        return basket;
    }

    public boolean isContinuous() {
        return observation.schedule() instanceof Schedule.Continuous;
    }

    public double start() {
        return times[0];
    }

    public double end() {
        return times[times.length - 1];
    }

    /** A continuous schedule has none, and is refused. */
    public int dates() {
        return ScheduleDates.count(observation.schedule());
    }

    /** All of it, past and future. */
    public Window window() {
        return new Window(basket, isContinuous(), times, 0, times.length);
    }

    /** How many dates are today or earlier. The rest are simulated. */
    public int datesKnown() {
        return datesKnown;
    }

    public boolean includesToday() {
        return isContinuous() ? start() <= 0 && end() >= 0 : datesKnown > datesBeforeToday;
    }

    public boolean hasFuture() {
        return end() > 0;
    }

    /** Whether one of its dates is today. */
    boolean isFixedToday() {
        return !isContinuous() && includesToday();
    }

    /** What is known of it, given today's spots. */
    public PastFixings fixings(TradeMarket market) {
        return new PastFixings(
                this, history, basket.price(fixingsToday(market)), basket.price(market.spots()), market.now());
    }

    /** The member that sets today's fixing of a best-of or a worst-of; -1 for any other basket. */
    public int leaderToday(TradeMarket market) {
        return basket.leader(fixingsToday(market));
    }

    private double[] fixingsToday(TradeMarket market) {
        double[] fixed = market.spots();
        for (int asset = 0; asset < fixed.length; asset++) {
            if (!Double.isNaN(published[asset])) fixed[asset] = published[asset];
        }
        return fixed;
    }

    /** Whether today's fixing of every member is out, so that the spot stands in for none. */
    public boolean isPublishedToday() {
        return IntStream.range(0, basket.size()).noneMatch(member -> Double.isNaN(published[basket.asset(member)]));
    }

    int datesBeforeToday() {
        return datesBeforeToday;
    }

    private static LocalDate day(LocalDate today, double years) {
        return today.plusDays(Math.round(years * Time.DAYS_A_YEAR));
    }
}
