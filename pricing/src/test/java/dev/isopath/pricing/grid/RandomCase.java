package dev.isopath.pricing.grid;

import dev.isopath.pricing.market.Asset;
import dev.isopath.pricing.market.Dividend;
import dev.isopath.pricing.market.Heston;
import dev.isopath.pricing.market.Market;
import dev.isopath.pricing.market.ModelChoice;
import dev.isopath.pricing.market.RateCurve;
import dev.isopath.pricing.market.Volatility;
import dev.isopath.pricing.payoff.Product;
import dev.isopath.pricing.payoff.Underlying;
import dev.isopath.pricing.product.Autocallable;
import dev.isopath.pricing.product.Barrier;
import dev.isopath.pricing.product.BarrierOption;
import dev.isopath.pricing.product.DigitalOption;
import dev.isopath.pricing.product.EuropeanOption;
import dev.isopath.pricing.product.Knock;
import dev.isopath.pricing.product.OptionType;
import dev.isopath.pricing.product.Timing;
import dev.isopath.pricing.product.TouchOption;
import dev.isopath.pricing.terms.Schedule;
import dev.isopath.pricing.terms.Time;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** A trade that suits a grid, and its market, drawn from a seed: every kind of barrier and note, with curves, smiles and dividends. */
final class RandomCase {
    static final Underlying A = Underlying.of("A");

    private final SplittableRandom random;
    private final double years;
    private final double volatility;
    /** The standard deviation of the log price at expiry, which levels are measured in. */
    private final double spread;

    final Market market;
    final Product product;

    RandomCase(long seed, ModelChoice model) {
        random = new SplittableRandom(seed);
        years = Math.exp(random.nextDouble(Math.log(0.05), Math.log(3)));
        volatility = random.nextDouble(0.1, 0.5);
        spread = volatility * Math.sqrt(years);
        market = market(model);
        product = product();
    }

    private Market market(ModelChoice model) {
        double rate = random.nextDouble(-0.02, 0.08);
        RateCurve rates = happens(0.5)
                ? RateCurve.flat(rate)
                : RateCurve.of(List.of(
                        new RateCurve.ZeroRate(Time.years(0.3), 0.01), new RateCurve.ZeroRate(Time.years(1), rate)));
        Asset asset = Asset.of("A", "", 100).withDividendYield(RateCurve.flat(random.nextDouble(0, 0.04)));
        if (happens(0.3)) {
            double first = years * random.nextDouble(0.05, 0.5);
            asset = asset.withDividends(List.of(
                    new Dividend(Time.years(first), random.nextDouble(0.5, 3)),
                    new Dividend(Time.years(first + 0.5), 2)));
        }
        double variance = volatility * volatility;
        asset = switch (model) {
            case HESTON ->
                asset.withHeston(new Heston(
                        variance * random.nextDouble(0.5, 1.5),
                        random.nextDouble(0.5, 4),
                        variance,
                        random.nextDouble(0.1, 1.2),
                        random.nextDouble(-0.9, 0.3)));
            case LOCAL_VOL -> asset.withVolatility(smile());
            default ->
                asset.withVolatility(Volatility.of(List.of(
                        Volatility.Quote.atTheMoney(Time.years(0.15), volatility * random.nextDouble(0.8, 1.4)),
                        Volatility.Quote.atTheMoney(Time.years(0.8), volatility))));
        };
        return Market.undated().withRates("", rates).withAsset(asset);
    }

    /** Skewed and convex in the strike's standard deviations. */
    private Volatility smile() {
        double skew = random.nextDouble(-0.18, 0.05);
        double convexity = random.nextDouble(0, 0.03);
        List<Volatility.Quote> quotes = new ArrayList<>();
        for (double expiry : new double[] {0.1, 0.5, 1.5, 3}) {
            for (double z = -2.5; z <= 2.5; z += 0.625) {
                double strike = 100 * Math.exp(z * volatility * Math.sqrt(expiry));
                quotes.add(new Volatility.Quote(
                        Time.years(expiry),
                        OptionalDouble.of(strike),
                        volatility * (1 + skew * z + convexity * z * z)));
            }
        }
        return Volatility.of(quotes);
    }

    private Product product() {
        Time expiry = Time.years(years);
        OptionType type = happens(0.5) ? OptionType.CALL : OptionType.PUT;
        EuropeanOption option = EuropeanOption.of(A, type, level(-1.2, 1.2), expiry)
                .payingOn(Time.years(years + (happens(0.2) ? 0.1 : 0)));
        Knock knock = happens(0.5) ? Knock.IN : Knock.OUT;
        Timing timing = happens(0.5) ? Timing.HIT : Timing.EXPIRY;
        return switch (random.nextInt(8)) {
            case 0 -> happens(0.5) ? option : DigitalOption.of(A, type, option.strike(), 100, expiry);
            case 1, 2, 3 ->
                new BarrierOption(
                        option, knock, barrier(), happens(0.5) ? 0 : 3, knock == Knock.OUT ? timing : Timing.EXPIRY);
            case 4, 5 ->
                new TouchOption(knock, barrier(), 100, knock == Knock.IN ? timing : Timing.EXPIRY, expiry, expiry);
            default -> note(expiry);
        };
    }

    private Product note(Time expiry) {
        int dates = random.nextInt(2, 9);
        Schedule observations = Schedule.evenly(dates, expiry);
        double step = happens(0.5) ? 0 : 0.03;
        double barrier = level(-2, -0.7) / 100;
        return new Autocallable(
                List.of("A"),
                happens(0.3)
                        ? new Autocallable.InitialFixing.On(Time.TODAY)
                        : new Autocallable.InitialFixing.Levels(List.of(level(-0.3, 0.3))),
                observations,
                observations,
                IntStream.range(0, dates).mapToObj(date -> 1 - step * date).toList(),
                new Autocallable.Coupon(0.02, List.of(happens(0.5) ? barrier : 0.9), happens(0.6)),
                Optional.of(
                        happens(0.3)
                                ? Autocallable.KnockInPut.atExpiry(barrier)
                                : Autocallable.KnockInPut.watched(barrier, schedule())),
                100);
    }

    private Barrier barrier() {
        int sides = random.nextInt(3);
        double nearest = sides == 2 ? 0.5 : 0.02;
        return Barrier.between(
                A,
                sides == 1 ? Double.NEGATIVE_INFINITY : level(-2.5, -nearest),
                sides == 0 ? Double.POSITIVE_INFINITY : level(nearest, 2.5),
                schedule());
    }

    private Schedule schedule() {
        Time start = happens(0.25) ? Time.years(years * random.nextDouble(0.05, 0.4)) : Time.TODAY;
        Time end = Time.years(happens(0.75) ? years : years * random.nextDouble(0.6, 0.95));
        return happens(0.4)
                ? Schedule.continuous(start, end)
                : Schedule.evenly(new int[] {2, 5, 12, 52, 126}[random.nextInt(5)], start, end);
    }

    private double level(double lowest, double highest) {
        return 100 * Math.exp(spread * random.nextDouble(lowest, highest));
    }

    private boolean happens(double probability) {
        return random.nextDouble() < probability;
    }
}
