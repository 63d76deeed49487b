package dev.isopath.pricing.internal.contract;

import dev.isopath.pricing.internal.market.AssetModel;
import dev.isopath.pricing.market.Asset;
import dev.isopath.pricing.terms.InvalidTermException;
import dev.isopath.pricing.terms.Time;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What the market's fixings say of a basket on the days of a schedule before today. */
final class FixingHistory {
    /** A longer run of weekdays with no close is missing history, not a holiday. */
    private static final int LONGEST_HOLIDAY = 3;

    private static final int DATES_NAMED = 3;

    private final Basket basket;
    private final List<Asset> assets;
    private final List<Time> days = new ArrayList<>();
    private final double[] prices;

    /** The days whose absence fails a trade that needs the whole past. */
    private final List<Time> missing = new ArrayList<>();

    private FixingHistory(Basket basket, List<Asset> assets, List<Time> days) {
        this.basket = basket;
        this.assets = assets;
        this.days.addAll(days);
        prices = days.stream().mapToDouble(this::close).toArray();
    }

    /** Each of some past dates must have its fixing. */
    static FixingHistory onDates(Basket basket, List<Asset> assets, List<Time> dates) {
        FixingHistory history = new FixingHistory(basket, assets, dates);
        for (int day = 0; day < dates.size(); day++) {
            if (Double.isNaN(history.prices[day])) history.missing.add(dates.get(day));
        }
        return history;
    }

    /** The closes of a continuous window. With no calendar to say which days had one, only long gaps are missing. */
    static FixingHistory ofCloses(Basket basket, List<Asset> assets, LocalDate first, LocalDate last) {
        List<LocalDate> dates = first.datesUntil(last.plusDays(1)).toList();
        FixingHistory history =
                new FixingHistory(basket, assets, dates.stream().map(Time::of).toList());
        List<Time> gap = new ArrayList<>();
        for (int day = 0; day < dates.size(); day++) {
            if (!Double.isNaN(history.prices[day])) {
                if (gap.size() > LONGEST_HOLIDAY) history.missing.addAll(gap);
                gap.clear();
            } else if (dates.get(day).getDayOfWeek().compareTo(DayOfWeek.FRIDAY) <= 0) {
                gap.add(history.days.get(day));
            }
        }
        if (gap.size() > LONGEST_HOLIDAY || history.published() == 0) history.missing.addAll(gap);
        return history;
    }

    int days() {
        return prices.length;
    }

    Time day(int day) {
        return days.get(day);
    }

    /** NaN if it was not published. */
    double price(int day) {
        return prices[day];
    }

    int published() {
        return (int) Arrays.stream(prices).filter(price -> !Double.isNaN(price)).count();
    }

    /** Refuses a past that has holes, with a remedy besides adding the fixings. */
    void requireWhole(String otherRemedy) {
        if (missing.isEmpty()) return;
        String names = IntStream.range(0, basket.size())
                .mapToObj(member -> assets.get(basket.asset(member)))
                .filter(asset -> missing.stream().anyMatch(day -> Double.isNaN(close(asset, day))))
                .map(asset -> AssetModel.label(asset.name()))
                .collect(Collectors.joining(", "));
        String dates = missing.stream().limit(DATES_NAMED).map(Time::toString).collect(Collectors.joining(", "));
        if (missing.size() > DATES_NAMED) {
            dates += " and " + (missing.size() - DATES_NAMED) + " more up to " + missing.get(missing.size() - 1);
        }
        throw new InvalidTermException(
                "underlying",
                "missing fixings of " + names + " for " + dates + ": add them to the market's fixings" + otherRemedy);
    }

    static double close(Asset asset, Time day) {
        return day instanceof Time.Day dated
                ? asset.fixings().closes().getOrDefault(dated.date(), Double.NaN)
                : Double.NaN;
    }

    private double close(Time day) {
        double[] closes = new double[assets.size()];
        for (int member = 0; member < basket.size(); member++) {
            int asset = basket.asset(member);
            closes[asset] = close(assets.get(asset), day);
            if (Double.isNaN(closes[asset])) return Double.NaN;
        }
        return basket.price(closes);
    }
}
