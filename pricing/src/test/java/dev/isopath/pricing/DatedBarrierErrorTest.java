package dev.isopath.pricing;

import static dev.isopath.pricing.Trades.A;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isopath.pricing.market.Market;
import dev.isopath.pricing.payoff.Product;
import dev.isopath.pricing.product.Barrier;
import dev.isopath.pricing.product.BarrierOption;
import dev.isopath.pricing.product.EuropeanOption;
import dev.isopath.pricing.product.OptionType;
import dev.isopath.pricing.product.Timing;
import dev.isopath.pricing.product.TouchOption;
import dev.isopath.pricing.terms.Schedule;
import dev.isopath.pricing.terms.Time;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Short runs of random dated barriers, against quadrature. An event that no path met must be inside the error. */
class DatedBarrierErrorTest {
    private static final int[] DATES = {2, 3, 4, 6, 12, 24, 52, 64, 126, 252};

    /** The quadrature's own accuracy. */
    private static final double ROUNDING = 1e-9;

    record Case(Product product, BarrierQuadrature terms, double expected) {
        static Case of(long seed) {
            Random random = new Random(new Random(seed).nextLong());
            double volatility = random.nextDouble(0.05, 0.6);
            double years = random.nextDouble(0.1, 3);
            double deviation = volatility * Math.sqrt(years);
            int sides = random.nextInt(3);
            double lower = sides == 0 ? 0 : 100 * Math.exp(-deviation * distance(random));
            double upper = sides == 1 ? Double.POSITIVE_INFINITY : 100 * Math.exp(deviation * distance(random));
            BarrierQuadrature terms = new BarrierQuadrature(
                    random.nextDouble(-0.01, 0.08),
                    volatility,
                    years,
                    DATES[random.nextInt(DATES.length)],
                    lower,
                    upper);
            Barrier barrier = Barrier.between(
                    A,
                    lower > 0 ? lower : Double.NEGATIVE_INFINITY,
                    upper,
                    Schedule.evenly(terms.dates(), Time.years(years)));
            double sign = random.nextBoolean() ? 1 : -1;
            double strike = 100 * Math.exp(deviation * random.nextDouble(-1.5, 1.5));
            EuropeanOption option =
                    EuropeanOption.of(A, sign > 0 ? OptionType.CALL : OptionType.PUT, strike, Time.years(years));
            double cash = Math.exp(-terms.rate() * years);
            return switch (random.nextInt(6)) {
                case 0 -> new Case(TouchOption.noTouch(barrier, 100), terms, 100 * terms.noTouch());
                case 1 ->
                    new Case(
                            BarrierOption.knockOut(option, barrier).withRebate(3, Timing.EXPIRY),
                            terms,
                            terms.knockOut(sign, strike) + 3 * (cash - terms.noTouch()));
                case 2, 3 -> new Case(BarrierOption.knockOut(option, barrier), terms, terms.knockOut(sign, strike));
                default ->
                    new Case(
                            BarrierOption.knockIn(option, barrier),
                            terms,
                            terms.vanilla(sign, strike) - terms.knockOut(sign, strike));
            };
        }

        private static double distance(Random random) {
            double u = random.nextDouble();
            return 0.02 + 4 * u * u;
        }

        Valuation price(Settings settings) {
            return Trades.price(product, Market.flat("A", 100, terms.rate(), terms.volatility()), settings);
        }

        double errorsAway(Valuation found) {
            return Math.abs(found.price() - expected) / (found.standardError() + ROUNDING);
        }
    }

    @Test
    void noneLiesBeyondFiveErrors() {
        for (int seed = 0; seed < 500; seed++) check(seed);
    }

    private static void check(long seed) {
        Case trade = Case.of(seed);
        Valuation found =
                trade.price(Settings.DEFAULT.withMethod(Method.SIMULATE).withSeed(seed));
        assertThat(found.status()).as("%s", trade).isEqualTo(Status.OK);
        assertThat(trade.errorsAway(found)).as("%s: %s", trade, found).isLessThan(5);
    }
}
