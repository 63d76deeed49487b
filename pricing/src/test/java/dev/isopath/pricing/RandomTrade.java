package dev.isopath.pricing;

import static dev.isopath.pricing.Trades.A;

import dev.isopath.pricing.market.Asset;
import dev.isopath.pricing.market.Dividend;
import dev.isopath.pricing.market.Market;
import dev.isopath.pricing.market.RateCurve;
import dev.isopath.pricing.market.Volatility;
import dev.isopath.pricing.payoff.Past;
import dev.isopath.pricing.payoff.Product;
import dev.isopath.pricing.product.AsianOption;
import dev.isopath.pricing.product.Average;
import dev.isopath.pricing.product.Barrier;
import dev.isopath.pricing.product.BarrierOption;
import dev.isopath.pricing.product.DigitalOption;
import dev.isopath.pricing.product.EuropeanOption;
import dev.isopath.pricing.product.Knock;
import dev.isopath.pricing.product.LookbackOption;
import dev.isopath.pricing.product.OptionType;
import dev.isopath.pricing.product.Timing;
import dev.isopath.pricing.product.TouchOption;
import dev.isopath.pricing.terms.Schedule;
import dev.isopath.pricing.terms.Time;
import java.util.List;
import java.util.OptionalDouble;
import java.util.SplittableRandom;

/** A trade and its market, drawn from a seed: curves, dividends, windows, lags and pasts in every mix. */
final class RandomTrade {
    private final SplittableRandom random;

    /** What every price level is multiplied by. */
    private final double unit;

    private final double years;
    final Time expiry;
    final Time payment;
    final OptionType type;
    final double strike;
    final Market market;

    RandomTrade(int seed, double unit) {
        this.unit = unit;
        random = new SplittableRandom(seed);
        years = random.nextDouble(0.2, 2);
        expiry = Time.years(years);
        payment = chance(0.3) ? Time.years(years + 0.5) : expiry;
        type = chance(0.5) ? OptionType.CALL : OptionType.PUT;
        strike = level(88, 112);
        market = market();
    }

    EuropeanOption european(OptionType type) {
        return new EuropeanOption(A, type, strike, expiry, payment);
    }

    AsianOption asian() {
        Schedule fixings = schedule();
        OptionalDouble struck = chance(0.6) ? OptionalDouble.of(strike) : OptionalDouble.empty();
        Average average = chance(0.7) ? Average.ARITHMETIC : Average.GEOMETRIC;
        AsianOption option =
                new AsianOption(A, type, struck, average, fixings, List.of(), Past.FROM_FIXINGS, expiry, payment);
        if (!(fixings instanceof Schedule.Even even)) return option;
        int past = chance(0.4) ? 1 + even.count() / 2 : 0;
        if (past > 0) option = option.withPastFixings(past, level(95, 105));
        return chance(0.3)
                ? option.withWeights(
                        random.doubles(past + even.count(), 0.1, 1).boxed().toList())
                : option;
    }

    Barrier barrier() {
        int sides = random.nextInt(3);
        double lower = sides == 1 ? Double.NEGATIVE_INFINITY : level(78, sides == 0 ? 99 : 85);
        double upper = sides == 0 ? Double.POSITIVE_INFINITY : level(sides == 1 ? 101 : 120, 130);
        return Barrier.between(A, lower, upper, schedule());
    }

    Product any(int kind) {
        Knock knock = chance(0.5) ? Knock.IN : Knock.OUT;
        Timing timing = chance(0.5) ? Timing.HIT : Timing.EXPIRY;
        return switch (kind % 8) {
            case 0, 1, 2 -> asian();
            case 3, 4 ->
                new BarrierOption(
                        european(type), knock, barrier(), level(1, 3), knock == Knock.OUT ? timing : Timing.EXPIRY);
            case 5 ->
                new TouchOption(
                        knock, barrier(), level(5, 10), knock == Knock.IN ? timing : Timing.EXPIRY, expiry, payment);
            case 6 ->
                new LookbackOption(
                        A,
                        type,
                        chance(0.5) ? OptionalDouble.of(strike) : OptionalDouble.empty(),
                        Schedule.continuous(end()),
                        false,
                        chance(0.5) ? Past.FROM_FIXINGS : new Past.Extreme(level(92, 108)),
                        expiry,
                        payment);
            default -> chance(0.5) ? european(type) : new DigitalOption(A, type, strike, level(5, 10), expiry, payment);
        };
    }

    private Schedule schedule() {
        Time start = chance(0.3) ? Time.years(years * random.nextDouble(0.1, 0.4)) : Time.TODAY;
        if (chance(0.3)) return Schedule.continuous(start, end());
        int count = new int[] {2, 7, 40, 70}[random.nextInt(4)];
        return chance(0.5) ? Schedule.evenly(count, start, end()) : Schedule.evenly(count, end());
    }

    private Time end() {
        return chance(0.7) ? expiry : Time.years(years * random.nextDouble(0.6, 0.9));
    }

    private Market market() {
        double volatility = random.nextDouble(0.15, 0.4);
        double rate = random.nextDouble(-0.02, 0.08);
        Asset asset =
                Asset.of("A", "", 100 * unit, volatility).withDividendYield(RateCurve.flat(random.nextDouble(0, 0.03)));
        RateCurve rates = RateCurve.flat(rate);
        if (chance(0.5)) {
            rates = RateCurve.of(List.of(
                    new RateCurve.ZeroRate(Time.years(0.3), -0.01), new RateCurve.ZeroRate(Time.years(1), rate)));
            asset = asset.withVolatility(Volatility.of(List.of(
                    Volatility.Quote.atTheMoney(Time.years(0.15), 1.4 * volatility),
                    Volatility.Quote.atTheMoney(Time.years(0.8), volatility))));
        }
        if (chance(0.25)) asset = asset.withDividends(List.of(new Dividend(Time.years(years / 2), level(1, 5))));
        return Market.undated().withRates("", rates).withAsset(asset);
    }

    private double level(double lowest, double highest) {
        return unit * random.nextDouble(lowest, highest);
    }

    private boolean chance(double chance) {
        return random.nextDouble() < chance;
    }
}
