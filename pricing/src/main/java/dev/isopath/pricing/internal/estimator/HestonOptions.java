package dev.isopath.pricing.internal.estimator;

import dev.isopath.engine.internal.kernel.Rows;
import dev.isopath.engine.internal.model.HestonMotion;
import dev.isopath.pricing.Estimate;
import dev.isopath.pricing.internal.contract.Contract;
import dev.isopath.pricing.internal.contract.Known;
import dev.isopath.pricing.internal.contract.Watch;
import dev.isopath.pricing.internal.market.Dynamics;
import dev.isopath.pricing.internal.market.TradeMarket;
import dev.isopath.pricing.internal.smile.HestonTransform;
import dev.isopath.pricing.payoff.Product;
import dev.isopath.pricing.payoff.Series;
import dev.isopath.pricing.payoff.Underlying;
import dev.isopath.pricing.product.AsianOption;
import dev.isopath.pricing.product.Average;
import dev.isopath.pricing.product.BarrierOption;
import dev.isopath.pricing.product.DigitalOption;
import dev.isopath.pricing.product.EuropeanOption;
import dev.isopath.pricing.product.OptionType;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;

/** What Heston's transform values: Europeans, digitals and geometric Asians, and the control of an arithmetic Asian. */
final class HestonOptions {
    /** Fractions of the forward. */
    private static final double EXACT = 1e-12;

    private static final double CONTROL = 1e-9;
    /** Past this many fixings the transform costs more than its control saves. */
    private static final int MOST_FIXINGS = 2000;

    private HestonOptions() {}

    static Optional<Valuer> closedForm(Contract contract, TradeMarket base) {
        Watch watch = contract.watches().get(0);
        if (!applies(watch, base)) return Optional.empty();
        double expiry = contract.years(contract.timeline().expiry());
        Product product = contract.product();
        if (product instanceof BarrierOption o
                && o.barrier().watched().equals(o.option().underlying())) {
            // The rehearsal has found the payoff random, so a settled barrier leaves the option alive.
            Watch barrier = contract.watch(o.barrier().watched(), o.barrier().monitoring());
            Known.Hit hit =
                    barrier.known(base).hit(o.barrier().lower(), o.barrier().upper(), note -> {});
            if (hit != Known.Hit.NONE || !barrier.hasFuture()) product = o.option();
        }
        if (product instanceof EuropeanOption o) {
            return valuer(contract, expiry, market -> {
                double forward = StrictMath.exp(market.logForwards(0, new double[] {expiry})[0]);
                return option(european(market, expiry), forward, o.type(), o.strike(), EXACT);
            });
        }
        if (product instanceof DigitalOption o) return valuer(contract, expiry, market -> digital(o, market, expiry));
        if (product instanceof AsianOption o && o.average() == Average.GEOMETRIC && hasFixingsToCome(o, watch, base)) {
            return valuer(contract, Formulas.horizon(watch, contract.grid(base)), market -> {
                Known.Averaging averaging = watch.known(market).averaging(o.weights(), true, note -> {});
                double strike = o.strike().orElseThrow();
                return geometric(market, watch, averaging.weights(), averaging.fixedPart(), o.type(), strike, EXACT);
            });
        }
        return Optional.empty();
    }

    /** The same option with the fixings to come averaged geometrically. It also shares most of the steps' bias. */
    static Optional<Function<TradeMarket, Control>> control(Contract contract, TradeMarket base) {
        Watch watch = contract.watches().get(0);
        if (!(contract.product() instanceof AsianOption o)
                || o.average() != Average.ARITHMETIC
                || !applies(watch, base)
                || !hasFixingsToCome(o, watch, base)) {
            return Optional.empty();
        }
        return Optional.of(market -> {
            Known.Averaging averaging = watch.known(market).averaging(o.weights(), false, note -> {});
            double[] shares = averaging.weights().clone();
            double toCome =
                    Arrays.stream(shares, watch.datesKnown(), shares.length).reduce(0, Double::sum);
            Arrays.setAll(shares, date -> shares[date] / toCome);
            double strike = o.strike().orElseThrow() - averaging.fixedPart();
            double logScale = StrictMath.log(toCome);
            return new Control(
                    (paths, kernels, values) -> {
                        Series fixings = paths.along(o.underlying(), o.fixings());
                        double[] mean = paths.row(logScale);
                        for (int date = watch.datesKnown(); date < shares.length; date++) {
                            Rows.addScaled(shares[date], fixings.logPrices(date), mean);
                        }
                        kernels.exp(mean, mean);
                        Rows.affine(o.type().sign(), mean, -o.type().sign() * strike, mean);
                        Rows.clamp(mean, 0, Double.POSITIVE_INFINITY);
                        Rows.addScaled(-market.discount(contract.payment()), mean, values);
                    },
                    () -> discounted(
                            contract, market, geometric(market, watch, shares, logScale, o.type(), strike, CONTROL)));
        });
    }

    private static boolean applies(Watch watch, TradeMarket market) {
        return market.assets().get(0).dynamics() instanceof Dynamics.Stochastic
                && watch.basket().kind() == Underlying.Kind.SINGLE;
    }

    private static boolean hasFixingsToCome(AsianOption option, Watch watch, TradeMarket market) {
        if (option.strike().isEmpty() || watch.isContinuous() || market.hasCashDividends(0)) return false;
        boolean logs = option.average() == Average.GEOMETRIC;
        double[] weights = watch.known(market)
                .averaging(option.weights(), logs, note -> {})
                .weights();
        return watch.dates() - watch.datesKnown() <= MOST_FIXINGS
                && Arrays.stream(weights, watch.datesKnown(), weights.length).anyMatch(weight -> weight > 0);
    }

    private static Optional<Valuer> valuer(Contract contract, double horizon, Function<TradeMarket, Estimate> value) {
        return Optional.of(new Valuer(
                "fourier",
                new Smoothness(Smoothness.Kind.EXACT, horizon),
                true,
                market -> discounted(contract, market, value.apply(market))));
    }

    private static Plan discounted(Contract contract, TradeMarket market, Estimate value) {
        double discount = market.discount(contract.payment());
        return Plan.within(discount * value.value(), discount * value.standardError());
    }

    private static Estimate digital(DigitalOption option, TradeMarket market, double expiry) {
        double logStrike = StrictMath.log(option.strike()) - market.logForwards(0, new double[] {expiry})[0];
        if (option.strike() <= 0) return new Estimate(option.type() == OptionType.CALL ? option.payout() : 0, 0);
        HestonTransform.Values chance =
                european(market, expiry).probability(option.type().sign(), logStrike, EXACT);
        return scaled(option.payout(), chance.values()[0], chance.error());
    }

    /** An option on exp(fixedPart + the weighted logs to come). */
    private static Estimate geometric(
            TradeMarket market,
            Watch watch,
            double[] weights,
            double fixedPart,
            OptionType type,
            double strike,
            double tolerance) {
        double[] times = watch.future().toArray();
        double[] logForwards = market.logForwards(0, times);
        double[] lengths = new double[times.length];
        double[] exposures = new double[times.length];
        double log = fixedPart;
        double toCome = 0;
        for (int i = times.length - 1; i >= 0; i--) {
            double weight = weights[watch.datesKnown() + i];
            log += weight * logForwards[i];
            toCome += weight;
            exposures[i] = Math.min(1, toCome);
            lengths[i] = times[i] - (i == 0 ? market.now() : times[i - 1]);
        }
        HestonTransform transform = new HestonTransform(parameters(market), lengths, exposures);
        return option(transform, StrictMath.exp(log + transform.logMean()), type, strike, tolerance);
    }

    private static Estimate option(
            HestonTransform transform, double forward, OptionType type, double strike, double tolerance) {
        double intrinsic = Math.max(0, type.sign() * (forward - strike));
        if (strike <= 0) return new Estimate(intrinsic, 0);
        HestonTransform.Values time = transform.timeValues(new double[] {StrictMath.log(strike / forward)}, tolerance);
        return scaled(forward, intrinsic / forward + time.values()[0], time.error());
    }

    /** A value is exact if the integral converged, unless it is so small that round-off is a part of it. */
    private static Estimate scaled(double scale, double value, double error) {
        boolean exact = error <= EXACT && value > 1e6 * EXACT;
        return new Estimate(scale * value, exact ? 0 : scale * Math.max(error, EXACT));
    }

    private static HestonTransform european(TradeMarket market, double expiry) {
        return HestonTransform.european(parameters(market), expiry - market.now());
    }

    private static HestonMotion.Parameters parameters(TradeMarket market) {
        return ((Dynamics.Stochastic) market.assets().get(0).dynamics()).parameters();
    }
}
