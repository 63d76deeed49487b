package dev.isopath.pricing.internal.ageing;

import dev.isopath.pricing.Trade;
import dev.isopath.pricing.internal.contract.Contract;
import dev.isopath.pricing.internal.contract.Watch;
import dev.isopath.pricing.internal.market.Curve;
import dev.isopath.pricing.internal.market.Grid;
import dev.isopath.pricing.internal.market.Quotes;
import dev.isopath.pricing.internal.market.TradeMarket;
import dev.isopath.pricing.market.Asset;
import dev.isopath.pricing.market.Dividend;
import dev.isopath.pricing.market.Market;
import dev.isopath.pricing.market.RateCurve;
import dev.isopath.pricing.market.Volatility;
import dev.isopath.pricing.payoff.Product;
import dev.isopath.pricing.terms.Schedule;
import dev.isopath.pricing.terms.Time;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/** A lognormal trade's dates and market as seen from a later date, on which the forward curves have come true. */
final class Rolled {
    /** Stands for a schedule that is over, whose past is given as a summary. */
    private static final Schedule OVER = Schedule.at(Time.years(-1));

    private final double time;
    private final double expiry;
    private final double payment;
    private final TradeMarket market;
    private final RateCurve rates;
    private final Asset asset;

    Rolled(Contract contract, TradeMarket market, double time) {
        this.time = time;
        this.market = market;
        expiry = contract.years(contract.timeline().expiry());
        payment = contract.payment();
        Quotes quotes = market.assets().get(0);
        rates = forward(market.rates());
        asset = Asset.of(quotes.name(), "", 1)
                .withVolatility(forwardVolatility())
                .withDividendYield(forward(quotes.yield()));
    }

    double time() {
        return time;
    }

    Time since(double years) {
        return Time.years(years - time);
    }

    Time expiry() {
        return since(expiry);
    }

    Time payment() {
        return since(payment);
    }

    double escrow() {
        return market.escrow(0, time, false);
    }

    /** What is left of a schedule. */
    Schedule rest(Watch watch) {
        if (watch.end() <= time + Life.INSTANT) return OVER;
        if (!watch.isContinuous()) return Life.listed(Life.after(watch, time).map(date -> date - time));
        return Schedule.continuous(since(Math.max(watch.start(), time)), since(watch.end()));
    }

    /** A product on a spot of 1, with no cash dividends. */
    Trade onUnitSpot(Product product) {
        return trade(product, asset);
    }

    Trade withDividends(Product product, double spotLessDividends) {
        List<Dividend> toCome = market.assets().get(0).dividends().stream()
                .filter(cash -> cash.time() > time + Grid.SAME_TIME)
                .map(cash -> new Dividend(since(cash.time()), cash.amount()))
                .toList();
        return trade(product, asset.withSpot(spotLessDividends + escrow()).withDividends(toCome));
    }

    private Trade trade(Product product, Asset on) {
        return new Trade("", product, 1, Market.undated().withRates("", rates).withAsset(on));
    }

    private RateCurve forward(Curve curve) {
        double[] pillars = pillars(curve.knots(), payment);
        if (pillars.length == 1) return RateCurve.flat(curve.slope(time + Life.INSTANT));
        return RateCurve.of(Arrays.stream(pillars)
                .<RateCurve.Pillar>mapToObj(
                        end -> new RateCurve.DiscountFactor(since(end), StrictMath.exp(-curve.between(time, end))))
                .toList());
    }

    private Volatility forwardVolatility() {
        List<Volatility.Quote> quotes = new ArrayList<>();
        for (double end : pillars(market.volatilityKnots(), expiry)) {
            double[] variances = market.variances(0, new double[] {time, end});
            quotes.add(Volatility.Quote.atTheMoney(
                    since(end), Math.sqrt(Math.max(0, variances[1] - variances[0]) / (end - time))));
        }
        return Volatility.of(quotes);
    }

    private double[] pillars(DoubleStream knots, double end) {
        return DoubleStream.concat(
                        knots.filter(knot -> knot > time + Life.INSTANT && knot < end - Life.INSTANT),
                        DoubleStream.of(end))
                .toArray();
    }
}
