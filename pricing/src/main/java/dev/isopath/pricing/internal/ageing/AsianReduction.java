package dev.isopath.pricing.internal.ageing;

import static dev.isopath.engine.internal.kernel.Rows.LANES;

import dev.isopath.engine.internal.kernel.Rows;
import dev.isopath.pricing.Trade;
import dev.isopath.pricing.internal.contract.Contract;
import dev.isopath.pricing.internal.contract.Known;
import dev.isopath.pricing.internal.contract.Watch;
import dev.isopath.pricing.internal.market.TradeMarket;
import dev.isopath.pricing.payoff.Past;
import dev.isopath.pricing.product.AsianOption;
import dev.isopath.pricing.product.Average;
import dev.isopath.pricing.product.OptionType;
import dev.isopath.pricing.terms.Schedule;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * An Asian as a multiple of one on a spot of 1, whose past fixings are a single one. Let S be the spot, A what the past
 * adds to the average (of logs, if it is geometric), W the past's weight and K the strike.
 *
 * <ul>
 *   <li>Fixed and arithmetic: x = (K - A) / S, where A includes the escrow in the fixings to come. Below 0 the option is
 *       linear.
 *   <li>Fixed and geometric: x = K / G, where the size G is exp(A) S^(1 - W).
 *   <li>Floating: x = A / S, or A - W log S, which sets the past fixing.
 * </ul>
 */
record AsianReduction(AsianOption option, Watch watch, Known.Averaging averaging, TradeMarket market, double payment)
        implements Reduction {
    /** A past of less weight than this is round-off. */
    private static final double NO_WEIGHT = 1e-9;

    static Optional<Reduction> of(AsianOption option, Contract contract, TradeMarket market) {
        Watch watch = contract.watch(option.underlying(), option.fixings());
        boolean geometric = option.average() == Average.GEOMETRIC;
        boolean escrowIsStrike = !geometric && option.strike().isPresent() && !watch.isContinuous();
        Known.Averaging averaging = watch.known(market).averaging(option.weights(), geometric, note -> {});
        boolean endsEarly = averaging.weights()[averaging.weights().length - 1] == 0;
        if (endsEarly || (market.hasCashDividends(0) && !escrowIsStrike)) return Optional.empty();
        return Optional.of(new AsianReduction(option, watch, averaging, market, contract.payment()));
    }

    @Override
    public void read(Lived lived, States out) {
        boolean geometric = option.average() == Average.GEOMETRIC;
        double[] soFar = lived.series(option.underlying(), option.fixings()).averageSoFar(option.weights(), geometric);
        double[] x = out.x();
        double[] size = out.size();
        lived.spotsLessDividends(0, size);
        if (geometric) {
            readGeometric(lived, soFar, x, size);
        } else if (option.strike().isEmpty()) {
            for (int p = 0; p < LANES; p++) x[p] = soFar[p] / size[p];
        } else {
            double strike = option.strike().getAsDouble() - escrowToCome(lived.time());
            double inTheMoney =
                    option.type() == OptionType.CALL ? market.discount(payment) / market.discount(lived.time()) : 0;
            for (int p = 0; p < LANES; p++) {
                x[p] = Math.max(strike - soFar[p], 0) / size[p];
                out.fixed()[p] = inTheMoney * Math.max(soFar[p] - strike, 0);
            }
        }
    }

    @Override
    public Trade aged(Rolled date, double x, boolean flag) {
        double weight = pastWeight(date.time());
        boolean geometric = option.average() == Average.GEOMETRIC;
        boolean floating = option.strike().isEmpty();
        OptionalDouble strike = floating ? OptionalDouble.empty() : OptionalDouble.of(geometric ? x : x + weight);
        Schedule fixings = date.rest(watch);
        List<Double> weights = new ArrayList<>();
        Past past = Past.FROM_FIXINGS;
        if (weight > 0) {
            double average = !floating ? 1 : geometric ? StrictMath.exp(x / weight) : x / weight;
            boolean inWindow = watch.isContinuous() && weight < 1;
            past = new Past.Averaged(inWindow ? OptionalInt.empty() : OptionalInt.of(1), average);
            if (inWindow) fixings = Schedule.continuous(date.since(watch.start()), fixings.end());
            else weights.add(weight);
        }
        if (!watch.isContinuous())
            datesAfter(date.time()).forEach(i -> weights.add(averaging.weights()[i]));
        return date.onUnitSpot(new AsianOption(
                option.underlying(),
                option.type(),
                strike,
                option.average(),
                fixings,
                weights,
                past,
                date.expiry(),
                date.payment()));
    }

    @Override
    public boolean isPerUnitOfSpot() {
        return true;
    }

    private void readGeometric(Lived lived, double[] soFar, double[] x, double[] size) {
        double weight = pastWeight(lived.time());
        lived.kernels().log(size, x);
        Rows.affine(option.strike().isEmpty() ? -weight : 1 - weight, x, 0, x);
        Rows.addScaled(1, soFar, x);
        if (option.strike().isEmpty()) return;
        lived.kernels().exp(x, size);
        for (int p = 0; p < LANES; p++) x[p] = option.strike().getAsDouble() / size[p];
    }

    private double pastWeight(double time) {
        if (watch.end() <= time + Life.INSTANT) return 1;
        double toCome = watch.isContinuous()
                ? averaging.weights()[0] * (watch.end() - Math.max(watch.start(), time))
                : datesAfter(time)
                        .mapToDouble(date -> averaging.weights()[date])
                        .reduce(0, Double::sum);
        return 1 - toCome > NO_WEIGHT ? 1 - toCome : 0;
    }

    private double escrowToCome(double time) {
        if (!market.hasCashDividends(0)) return 0;
        return datesAfter(time)
                .mapToDouble(date -> averaging.weights()[date] * market.escrow(0, watch.time(date), false))
                .reduce(0, Double::sum);
    }

    private IntStream datesAfter(double time) {
        return IntStream.range(0, watch.dates()).filter(date -> watch.time(date) > time + Life.INSTANT);
    }
}
