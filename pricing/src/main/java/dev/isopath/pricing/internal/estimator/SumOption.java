package dev.isopath.pricing.internal.estimator;

import dev.isopath.engine.internal.model.GeometricBrownianMotion;
import dev.isopath.engine.internal.random.Bridge;
import dev.isopath.pricing.internal.contract.Basket;
import dev.isopath.pricing.internal.contract.Contract;
import dev.isopath.pricing.internal.contract.Known;
import dev.isopath.pricing.internal.contract.Watch;
import dev.isopath.pricing.internal.market.Grid;
import dev.isopath.pricing.internal.market.TradeMarket;
import dev.isopath.pricing.internal.sum.Compression;
import dev.isopath.pricing.internal.sum.LognormalSum;
import dev.isopath.pricing.internal.sum.PinnedTerms;
import dev.isopath.pricing.internal.sum.Sliver;
import dev.isopath.pricing.payoff.Underlying;
import dev.isopath.pricing.product.AsianOption;
import dev.isopath.pricing.product.EuropeanOption;
import dev.isopath.pricing.product.OptionType;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes Europeans and arithmetic Asians, on one asset or a sum or geometric basket, as a {@link LognormalSum}. */
final class SumOption {
    /** The level of the grid on which a continuous average's sliver is simulated: about 128 steps. */
    private static final int SLIVER_LEVEL = 3;

    /** The trapezium rule's bias in the sliver is below this over the steps squared. */
    private static final double SLIVER_STEP_BIAS = 2;

    /** A sliver worth less than this share of the trade's scale is lost in round-off, and is not simulated. */
    private static final double NEGLIGIBLE = 1e-16;

    private final Contract contract;
    private final Basket basket;
    private final double sign;

    /** Adds the payoff's terms, as for a call, on a market and a grid. */
    private final Consumer<Terms> payoff;

    private SumOption(Contract contract, Underlying underlying, OptionType type, Consumer<Terms> payoff) {
        this.contract = contract;
        this.basket = contract.basket(underlying);
        this.sign = type.sign();
        this.payoff = payoff;
    }

    static Optional<Valuer> european(EuropeanOption option, Contract contract, TradeMarket market) {
        double expiry = contract.years(option.expiry());
        SumOption sum = new SumOption(contract, option.underlying(), option.type(), terms -> {
            terms.addPrice(1, terms.grid.node(expiry), false);
            terms.addConstant(-option.strike());
        });
        return sum.valuer(market, false, expiry);
    }

    static Optional<Valuer> asian(AsianOption option, Contract contract, TradeMarket market) {
        Watch watch = contract.watch(option.underlying(), option.fixings());
        SumOption sum = new SumOption(contract, option.underlying(), option.type(), terms -> {
            Known.Averaging averaging = watch.known(terms.market).averaging(option.weights(), false, note -> {});
            terms.addAverage(option.strike().isPresent() ? 1 : -1, watch, averaging);
            if (option.strike().isPresent()) terms.addConstant(-option.strike().getAsDouble());
            else terms.addPrice(1, terms.grid.steps(), false);
        });
        boolean continuous = watch.isContinuous() && watch.hasFuture();
        return sum.valuer(market, continuous, Formulas.horizon(watch, contract.grid(market)));
    }

    private Optional<Valuer> valuer(TradeMarket base, boolean continuous, double horizon) {
        if (basket.kind() != Underlying.Kind.SUM && !Lognormal.describes(basket, base)) return Optional.empty();
        Grid coarsest = contract.grid(base);
        Grid grid = continuous ? coarsest.refined(SLIVER_LEVEL, false) : coarsest;
        Terms terms = terms(base, grid);
        Optional<LognormalSum> sum = terms.sum();
        if (sum.isEmpty() && terms.ifCertain().isEmpty()) return Optional.empty();
        if (sum.isPresent() && !sum.get().isConditioned()) return Optional.empty();

        Optional<Compression> compression = sum.filter(found -> !found.isExact())
                .filter(found -> found.sliverBound() > NEGLIGIBLE * contract.scale(base))
                .map(Compression::of);
        Optional<Bridge> bridge = compression.map(
                any -> new Bridge(grid.from(0), terms.model.factors().size()));
        BiFunction<LognormalSum, TradeMarket, PinnedTerms> pin = (one, market) ->
                new PinnedTerms(one, bridge.orElseThrow().widenedOn(grid.from(market.now())), grid.steps());
        Optional<PinnedTerms> pinned = compression.map(any -> pin.apply(sum.orElseThrow(), base));
        Function<TradeMarket, Plan> plan = market -> {
            double discount = market.discount(contract.payment());
            Terms shifted = market.equals(base) ? terms : terms(market, grid);
            Plan known = continuous ? extrapolated(market, coarsest, shifted) : Plan.exact(shifted.withoutSliver());
            if (shifted.sum().isEmpty() || shifted.sum().get().isExact()) {
                return Plan.within(discount * known.known(), discount * known.bias());
            }
            LognormalSum one = shifted.sum().get();
            if (compression.isEmpty()) {
                double sliver = Math.max(one.sliverBound(), NEGLIGIBLE * Math.abs(known.known()));
                return Plan.within(discount * known.known(), discount * (known.bias() + sliver) + Double.MIN_NORMAL);
            }
            Optional<LognormalSum> alike = one.withSharesOf(sum.orElseThrow());
            LognormalSum held = alike.orElse(one);
            PinnedTerms atPin = alike.isPresent() ? pinned.orElseThrow() : pin.apply(one, market);
            return new Plan(
                    discount * (known.known() + (held.beyondPin() - one.beyondPin())),
                    Optional.of(new Sliver(held, atPin, compression.get(), discount)),
                    discount * known.bias(),
                    Compression.BIAS + (continuous ? SLIVER_STEP_BIAS / grid.steps() / grid.steps() : 0),
                    () -> discount * held.sliverBound());
        };
        boolean simulates = compression.isPresent();
        Smoothness smoothness = new Smoothness(simulates ? Smoothness.Kind.SMOOTH : Smoothness.Kind.EXACT, horizon);
        return Optional.of(new Valuer(simulates ? "sobol+conditioning" : Valuer.CLOSED_FORM, smoothness, true, plan));
    }

    /** The trapezium rule errs as the step squared. Richardson's rule takes that out, and a third grid checks it. */
    private Plan extrapolated(TradeMarket market, Grid coarsest, Terms simulated) {
        double coarse = terms(market, coarsest.refined(SLIVER_LEVEL - 1, false)).withoutSliver();
        double middle = simulated.withoutSliver();
        double fine = terms(market, coarsest.refined(SLIVER_LEVEL + 1, false)).withoutSliver();
        double best = fine + (fine - middle) / 3;
        return Plan.within(best, Math.abs(best - (middle + (middle - coarse) / 3)) / 3);
    }

    private Terms terms(TradeMarket market, Grid grid) {
        Terms terms = new Terms(market, grid);
        payoff.accept(terms);
        return terms;
    }

    /** The coefficients of the payoff's sum. A geometric basket is one asset here. */
    private final class Terms {
        private final TradeMarket market;
        private final Grid grid;
        private final double[] times;
        private final boolean isSum = basket.kind() == Underlying.Kind.SUM;
        private final GeometricBrownianMotion model;
        private final double[][] coefficients;
        private @Nullable LognormalSum sum;

        Terms(TradeMarket market, Grid grid) {
            this.market = market;
            this.grid = grid;
            times = grid.from(market.now());
            model = isSum ? market.lognormals(times) : new Lognormal(basket, market).model(times);
            coefficients = new double[model.factors().size()][times.length];
        }

        void addConstant(double amount) {
            coefficients[0][0] += sign * amount;
        }

        void addPrice(double weight, int node, boolean justBefore) {
            for (int member = 0; member < (isSum ? basket.size() : 1); member++) {
                int asset = isSum ? basket.asset(member) : 0;
                double held = isSum ? weight * basket.weight(member) : weight;
                if (node == 0) addConstant(held * StrictMath.exp(model.start(asset)));
                else coefficients[asset][node] += sign * held;
                addConstant(held * market.escrow(basket.asset(member), times[node], justBefore));
            }
        }

        void addAverage(double weight, Watch watch, Known.Averaging averaging) {
            addConstant(weight * averaging.fixedPart());
            if (watch.isContinuous()) {
                for (int step = grid.node(watch.start()); step < grid.node(watch.end()); step++) {
                    double half = weight * averaging.weights()[0] * (times[step + 1] - times[step]) / 2;
                    addPrice(half, step, false);
                    addPrice(half, step + 1, true);
                }
                return;
            }
            for (int date = watch.datesKnown(); date < watch.dates(); date++) {
                addPrice(weight * averaging.weights()[date], grid.node(watch.time(date)), false);
            }
        }

        Optional<LognormalSum> sum() {
            if (sum == null) sum = LognormalSum.of(model, coefficients).orElse(null);
            return Optional.ofNullable(sum);
        }

        OptionalDouble ifCertain() {
            return LognormalSum.ifCertain(model, coefficients);
        }

        double withoutSliver() {
            return ifCertain().orElseGet(() -> sum().orElseThrow().beyondPin());
        }
    }
}
