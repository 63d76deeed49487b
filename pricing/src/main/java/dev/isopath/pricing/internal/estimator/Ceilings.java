package dev.isopath.pricing.internal.estimator;

import dev.isopath.engine.internal.kernel.Normal;
import dev.isopath.pricing.internal.barrier.Stake;
import dev.isopath.pricing.internal.contract.Basket;
import dev.isopath.pricing.internal.contract.Contract;
import dev.isopath.pricing.internal.contract.Watch;
import dev.isopath.pricing.internal.market.Dynamics;
import dev.isopath.pricing.internal.market.TradeMarket;
import dev.isopath.pricing.payoff.Past;
import dev.isopath.pricing.payoff.Product;
import dev.isopath.pricing.payoff.Underlying;
import dev.isopath.pricing.product.AsianOption;
import dev.isopath.pricing.product.BarrierOption;
import dev.isopath.pricing.product.DigitalOption;
import dev.isopath.pricing.product.EuropeanOption;
import dev.isopath.pricing.product.LookbackOption;
import dev.isopath.pricing.product.OptionType;

/**
 * The most that a built-in option can be worth. Where a strike is so far that too few simulated paths pay, this bounds
 * the error, so that the price is still resolved.
 */
public final class Ceilings {
    private static final double NEARER = 0.95;

    private Ceilings() {}

    /** Infinity where nothing useful is known. */
    public static double of(Contract contract, TradeMarket market) {
        Product product = contract.product();
        if (product instanceof EuropeanOption o)
            return option(contract, market, o.underlying(), o.type(), o.strike(), 0);
        if (product instanceof DigitalOption o) {
            return option(contract, market, o.underlying(), o.type(), o.strike(), o.payout());
        }
        if (product instanceof BarrierOption barrier && barrier.rebate() == 0) {
            EuropeanOption o = barrier.option();
            return option(contract, market, o.underlying(), o.type(), o.strike(), 0);
        }
        // An average is never beyond the extreme, nor an extreme beyond that of the whole path.
        if (product instanceof AsianOption o && o.strike().isPresent() && o.past() instanceof Past.FromFixings) {
            return onPath(contract, market, o.type(), o.strike().getAsDouble());
        }
        if (product instanceof LookbackOption o && o.strike().isPresent()) {
            return onPath(contract, market, o.type(), o.strike().getAsDouble());
        }
        return Double.POSITIVE_INFINITY;
    }

    private static double option(
            Contract contract,
            TradeMarket market,
            Underlying underlying,
            OptionType type,
            double strike,
            double payout) {
        double expiry = contract.years(contract.timeline().expiry());
        return market.discount(contract.payment())
                * atTime(contract.basket(underlying), market, expiry, type, strike, payout);
    }

    /** The option on the extreme is below the sum of the options on each date. */
    private static double onPath(Contract contract, TradeMarket market, OptionType type, double strike) {
        double sum = 0;
        for (Watch watch : contract.watches()) {
            if (watch.isContinuous()) return Double.POSITIVE_INFINITY;
            sum += Math.max(0, type.sign() * (watch.known(market).extreme(type.sign(), note -> {}) - strike));
            for (double time : watch.future().toArray()) sum += atTime(watch.basket(), market, time, type, strike, 0);
        }
        return market.discount(contract.payment()) * sum;
    }

    /**
     * An option on a basket is below a sum of options on its members: each struck at its share of the strike for a sum,
     * and at the whole strike for a best-of or a worst-of. Where all must be in the money, the cheapest alone will do.
     *
     * @param payout of a digital; 0 for an option
     */
    private static double atTime(
            Basket basket, TradeMarket market, double time, OptionType type, double strike, double payout) {
        if (basket.kind() == Underlying.Kind.GEOMETRIC || basket.hasCashDividends(market) || time <= 0) {
            return Double.POSITIVE_INFINITY;
        }
        double[] spots = market.spots();
        double sum = 0;
        double cheapest = Double.POSITIVE_INFINITY;
        for (int member = 0; member < basket.size(); member++) {
            double weight = basket.weight(member);
            if (weight < 0) return Double.POSITIVE_INFINITY;
            int asset = basket.asset(member);
            double share = basket.kind() == Underlying.Kind.SUM ? weight * spots[asset] / basket.price(spots) : 1;
            double level = share * strike / weight;
            double value = (payout > 0 ? payout : weight) * onAsset(market, asset, time, type, level, payout > 0);
            sum += value;
            cheapest = Math.min(cheapest, value);
        }
        boolean allInTheMoney =
                basket.kind() == (type == OptionType.CALL ? Underlying.Kind.WORST_OF : Underlying.Kind.BEST_OF);
        return allInTheMoney ? cheapest : sum;
    }

    /** Under a smile, a digital is below an option that is struck a little nearer the money, over the gap. */
    static double onAsset(TradeMarket market, int asset, double time, OptionType type, double strike, boolean digital) {
        double[] times = {time};
        if (market.assets().get(asset).dynamics() instanceof Dynamics.Smiling model) {
            if (!(strike > 0)) return type == OptionType.PUT ? 0 : Double.POSITIVE_INFINITY;
            double forward = StrictMath.exp(market.logForwards(asset, times)[0]);
            double k = StrictMath.log(strike / forward);
            if (type.sign() * k <= 0) return Double.POSITIVE_INFINITY;
            if (!digital) return forward * model.mostTimeValue(time, k);
            return model.mostTimeValue(time, NEARER * k) / Math.abs(strike / forward - StrictMath.exp(NEARER * k));
        }
        double mean = market.logMeans(asset, times)[0];
        double variance = Math.max(market.variances(asset, times)[0], Double.MIN_NORMAL);
        return digital
                ? Normal.cdf(type.sign() * (mean - StrictMath.log(strike)) / Math.sqrt(variance))
                : new Stake(type.sign(), strike, 1, 0).valueAnyway(mean, variance);
    }
}
