package dev.isopath.pricing.grid;

import dev.isopath.pricing.market.Market;
import dev.isopath.pricing.payoff.Product;
import dev.isopath.pricing.product.Barrier;
import dev.isopath.pricing.product.BarrierOption;
import dev.isopath.pricing.product.EuropeanOption;
import dev.isopath.pricing.product.Knock;
import dev.isopath.pricing.product.OptionType;
import dev.isopath.pricing.product.Timing;
import dev.isopath.pricing.terms.Schedule;
import dev.isopath.pricing.terms.Time;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.hipparchus.analysis.integration.gauss.GaussIntegrator;
import org.hipparchus.analysis.integration.gauss.GaussIntegratorFactory;

/** A random barrier option on even dates and a flat market, valued by Gauss-Legendre quadrature from date to date. */
final class DatedBarrierOracle {
    private static final NormalDistribution NORMAL = NormalDistribution.of(0, 1);
    private static final GaussIntegrator RULE = new GaussIntegratorFactory().legendre(8);

    private final double years;
    private final double rate;
    private final double volatility;
    private final double strike;
    private final double sign;
    private final double lower;
    private final double upper;
    private final double rebate;
    private final int dates;
    private final Knock knock;

    DatedBarrierOracle(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        years = Math.exp(random.nextDouble(Math.log(0.02), Math.log(5)));
        rate = random.nextDouble(-0.02, 0.1);
        volatility = Math.exp(random.nextDouble(Math.log(0.04), Math.log(0.8)));
        double spread = volatility * Math.sqrt(years);
        strike = 100 * Math.exp(spread * random.nextDouble(-2, 2));
        sign = random.nextBoolean() ? 1 : -1;
        int sides = random.nextInt(3);
        lower = sides == 1 ? Double.NEGATIVE_INFINITY : 100 * Math.exp(-spread * random.nextDouble(0.01, 4));
        upper = sides == 0 ? Double.POSITIVE_INFINITY : 100 * Math.exp(spread * random.nextDouble(0.01, 4));
        rebate = random.nextBoolean() ? 0 : 3;
        dates = new int[] {2, 4, 12, 26, 52, 126, 252}[random.nextInt(7)];
        knock = random.nextBoolean() ? Knock.IN : Knock.OUT;
    }

    Market market() {
        return Market.flat("A", 100, rate, volatility);
    }

    Product product() {
        Time expiry = Time.years(years);
        EuropeanOption option =
                EuropeanOption.of(RandomCase.A, sign > 0 ? OptionType.CALL : OptionType.PUT, strike, expiry);
        return new BarrierOption(
                option,
                knock,
                Barrier.between(RandomCase.A, lower, upper, Schedule.evenly(dates, expiry)),
                rebate,
                Timing.EXPIRY);
    }

    double value() {
        double spot = Math.log(100);
        double low = lower > 0 ? Math.log(lower) : Double.NEGATIVE_INFINITY;
        double high = Math.log(upper);
        double step = years / dates;
        double deviation = volatility * Math.sqrt(step);
        double drift = (rate - volatility * volatility / 2) * step;
        double reach = 8.5 * volatility * Math.sqrt(years) + (Math.abs(rate) + volatility * volatility) * years;
        double from = Math.max(low, spot - reach);
        int panels = (int) Math.ceil((Math.min(high, spot + reach) - from) / (2 * deviation));
        double half = (Math.min(high, spot + reach) - from) / panels / 2;
        double[] x = new double[8 * panels];
        Arrays.setAll(x, i -> from + half * (2 * (i / 8) + 1 + RULE.getPoint(i % 8)));
        // Each node's probability of being reached alive, date by date.
        double[] mass = new double[x.length];
        double[][] kernel = new double[x.length][];
        int band = 8 * (int) Math.ceil((9 * deviation + Math.abs(drift)) / (2 * half) + 1);
        for (int i = 0; i < x.length; i++) {
            double weight = half * RULE.getWeight(i % 8) / deviation;
            mass[i] = weight * NORMAL.density((x[i] - spot - drift) / deviation);
            kernel[i] = new double[Math.min(x.length, i + band) - Math.max(0, i - band)];
            for (int j = 0; j < kernel[i].length; j++)
                kernel[i][j] = weight * NORMAL.density((x[i] - x[j + Math.max(0, i - band)] - drift) / deviation);
        }
        for (int date = 2; date < dates; date++) {
            double[] next = new double[x.length];
            for (int i = 0; i < x.length; i++) {
                for (int j = 0; j < kernel[i].length; j++) next[i] += kernel[i][j] * mass[j + Math.max(0, i - band)];
            }
            mass = next;
        }
        double option = 0;
        double survival = 0;
        for (int i = 0; i < x.length; i++) {
            option += mass[i] * payoff(x[i] + drift, deviation, low, high);
            survival += mass[i] * between(x[i] + drift, deviation, low, high);
        }
        double vanilla = payoff(
                spot + dates * drift,
                volatility * Math.sqrt(years),
                Double.NEGATIVE_INFINITY,
                Double.POSITIVE_INFINITY);
        return Math.exp(-rate * years)
                * (knock == Knock.OUT ? option + rebate * (1 - survival) : vanilla - option + rebate * survival);
    }

    /** The option's mean payoff where a normal log price ends between two levels. */
    private double payoff(double mean, double deviation, double low, double high) {
        double from = sign > 0 ? Math.max(low, Math.log(strike)) : low;
        double to = sign > 0 ? high : Math.min(high, Math.log(strike));
        double variance = deviation * deviation;
        return sign
                * (Math.exp(mean + variance / 2) * between(mean + variance, deviation, from, to)
                        - strike * between(mean, deviation, from, to));
    }

    private static double between(double mean, double deviation, double from, double to) {
        return from < to ? NORMAL.probability((from - mean) / deviation, (to - mean) / deviation) : 0;
    }
}
