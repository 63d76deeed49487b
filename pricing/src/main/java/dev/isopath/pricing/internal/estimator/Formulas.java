package dev.isopath.pricing.internal.estimator;

import dev.isopath.pricing.internal.contract.Contract;
import dev.isopath.pricing.internal.contract.Known;
import dev.isopath.pricing.internal.contract.Watch;
import dev.isopath.pricing.internal.formula.Black;
import dev.isopath.pricing.internal.formula.Corridor;
import dev.isopath.pricing.internal.formula.Quadrature;
import dev.isopath.pricing.internal.market.Grid;
import dev.isopath.pricing.internal.market.TradeMarket;
import dev.isopath.pricing.product.AsianOption;
import dev.isopath.pricing.product.LookbackOption;
import dev.isopath.pricing.product.OptionType;
import java.util.Optional;

/** The closed forms of geometric Asians and continuous lookbacks on a lognormal basket. */
final class Formulas {
    private Formulas() {}

    /** The log of a geometric average is normal: its variance sums each step's, times the weight still to come squared. */
    static Optional<Valuer> geometricAsian(AsianOption option, Contract contract, TradeMarket base) {
        Watch watch = contract.watch(option.underlying(), option.fixings());
        if (!Lognormal.describes(watch.basket(), base) || watch.basket().hasCashDividends(base))
            return Optional.empty();
        Grid grid = contract.grid(base);
        return Optional.of(Valuer.closedForm(horizon(watch, grid), market -> {
            Known.Averaging averaging = watch.known(market).averaging(option.weights(), true, note -> {});
            double[] times = grid.from(market.now());
            Lognormal lognormal = new Lognormal(watch.basket(), market);
            double[] means = lognormal.means(times);
            double[] clock = lognormal.variances(times);
            double[] onNodes = new double[times.length];
            for (int date = watch.datesKnown(); !watch.isContinuous() && date < watch.dates(); date++) {
                onNodes[grid.node(watch.time(date))] += averaging.weights()[date];
            }
            double mean = averaging.fixedPart();
            double variance = 0;
            double covariance = 0;
            double toCome = 0;
            for (int step = grid.steps() - 1; step >= 0; step--) {
                boolean inWindow =
                        watch.isContinuous() && step >= grid.node(watch.start()) && step < grid.node(watch.end());
                double within = inWindow ? averaging.weights()[0] * (times[step + 1] - times[step]) : 0;
                mean += onNodes[step + 1] * means[step + 1] + within * (means[step] + means[step + 1]) / 2;
                toCome += onNodes[step + 1];
                double stepVariance = clock[step + 1] - clock[step];
                variance += stepVariance * (toCome * toCome + toCome * within + within * within / 3);
                covariance += stepVariance * (toCome + within / 2);
                toCome += within;
            }
            double average = StrictMath.exp(mean + variance / 2);
            int last = grid.steps();
            boolean fixed = option.strike().isPresent();
            double received = fixed ? average : StrictMath.exp(means[last] + clock[last] / 2);
            double paid = fixed ? option.strike().getAsDouble() : average;
            double spread = fixed ? variance : variance + clock[last] - 2 * covariance;
            return market.discount(contract.payment())
                    * (option.type() == OptionType.CALL
                            ? Black.exchange(received, paid, spread)
                            : Black.exchange(paid, received, spread));
        }));
    }

    /** The mean of an extreme beyond a level is the integral, over levels, of the chance of reaching them. */
    static Optional<Valuer> continuousLookback(LookbackOption option, Contract contract, TradeMarket base) {
        Watch watch = contract.watch(option.underlying(), option.monitoring());
        Grid grid = contract.grid(base);
        int end = grid.node(watch.end());
        Lognormal flat = new Lognormal(watch.basket(), base);
        // A floating strike is sure to be exercised only if the final price is among those watched.
        if (!watch.isContinuous()
                || (option.strike().isEmpty() && end < grid.steps())
                || !watch.watchesToday()
                || !Lognormal.describes(watch.basket(), base)
                || !flat.isFlatUpTo(grid.end())
                || !(flat.variances(grid.from(0))[end] > 0)) {
            return Optional.empty();
        }
        double side = option.takesHighest() ? 1 : -1;
        return Optional.of(Valuer.closedForm(watch.end(), market -> {
            Lognormal lognormal = new Lognormal(watch.basket(), market);
            double[] means = lognormal.means(grid.from(market.now()));
            double[] clock = lognormal.variances(grid.from(market.now()));
            double soFar = watch.known(market).extreme(side, note -> {});
            double strike = option.strike().orElse(soFar);
            double level = side * Math.max(side * soFar, side * strike);
            double beyond = meanBeyond(side, means[0], means[end] - means[0], clock[end], level);
            double against =
                    option.strike().orElseGet(() -> StrictMath.exp(means[grid.steps()] + clock[grid.steps()] / 2));
            return market.discount(contract.payment()) * (side * (level - against) + beyond);
        }));
    }

    private static double meanBeyond(double side, double logSpot, double drift, double variance, double level) {
        if (level <= 0) return 0;
        double first = Math.max(0, side * (StrictMath.log(level) - logSpot));
        double range = Math.abs(drift) + variance + 9 * Math.sqrt(variance);
        // The integrand is scaled to be at most about 1.
        double logSize = side > 0 ? Math.max(0, drift + variance / 2) : 0;
        return StrictMath.exp(logSpot + logSize)
                * range
                * Quadrature.overUnitInterval(u -> {
                    double distance = first + u * range;
                    double chance = new Corridor(side * drift / variance, variance, Double.NEGATIVE_INFINITY, distance)
                            .hitChance();
                    return chance > 0 ? StrictMath.exp(side * distance - logSize + StrictMath.log(chance)) : 0;
                });
    }

    /** An average changes shape over about the time to the middle of what is left of it. */
    static double horizon(Watch watch, Grid grid) {
        return watch.hasFuture() ? (Math.max(0, watch.start()) + 2 * watch.end()) / 6 : grid.end();
    }
}
