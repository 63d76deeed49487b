package dev.isopath.pricing.internal.ageing;

import dev.isopath.pricing.Trade;
import dev.isopath.pricing.internal.contract.Contract;
import dev.isopath.pricing.internal.market.TradeMarket;
import dev.isopath.pricing.payoff.Underlying;
import dev.isopath.pricing.product.AsianOption;
import dev.isopath.pricing.product.LookbackOption;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.DoubleStream;

/**
 * A trade on one lognormal asset whose value on a date is fixed + size x f(x), where f prices a trade of today's kind.
 * Prices scale with the spot, so even an average or an extreme so far leaves just one variable x.
 */
interface Reduction {
    /** By scenario. A flag of 1 picks a second f, such as that of a barrier which has been hit. */
    @SuppressWarnings("ArrayRecordComponent")
    record States(double[] x, double[] size, double[] fixed, double[] flag) {
        States(int scenarios) {
            this(new double[scenarios], new double[scenarios], new double[scenarios], new double[scenarios]);
        }

        void reset() {
            Arrays.fill(size, 1);
            Arrays.fill(fixed, 0);
            Arrays.fill(flag, 0);
        }

        void copyTo(States all, int first, int count) {
            System.arraycopy(x, 0, all.x, first, count);
            System.arraycopy(size, 0, all.size, first, count);
            System.arraycopy(fixed, 0, all.fixed, first, count);
            System.arraycopy(flag, 0, all.flag, first, count);
        }
    }

    /** Fills a block's states, which start with a size of 1 and otherwise 0. */
    void read(Lived lived, States out);

    /** The trade whose price is f(x), and its market, with times counted from the date. */
    Trade aged(Rolled date, double x, boolean flag);

    /** Whether f is for a spot of 1, and not for the scenario's. */
    boolean isPerUnitOfSpot();

    /** Where, in rising order, f may have a feature so narrow that evenly spaced nodes would miss it. */
    default DoubleStream features(Rolled date) {
        return DoubleStream.empty();
    }

    /** Empty for a trade with more state than that. */
    static Optional<Reduction> of(Contract contract, TradeMarket market, boolean withCashReceived) {
        boolean single =
                contract.watches().stream().allMatch(watch -> watch.basket().kind() == Underlying.Kind.SINGLE);
        if (!single || market.assets().size() > 1 || !market.isLognormal()) return Optional.empty();
        if (contract.product() instanceof AsianOption option) return AsianReduction.of(option, contract, market);
        if (contract.product() instanceof LookbackOption option) return LookbackReduction.of(option, contract, market);
        return SpotReduction.of(contract, withCashReceived);
    }
}
