package dev.isopath.pricing.internal.estimator;

import dev.isopath.pricing.internal.contract.Basket;
import dev.isopath.pricing.internal.contract.Contract;
import dev.isopath.pricing.internal.market.TradeMarket;
import dev.isopath.pricing.payoff.Product;
import dev.isopath.pricing.payoff.Underlying;
import dev.isopath.pricing.product.AsianOption;
import dev.isopath.pricing.product.Autocallable;
import dev.isopath.pricing.product.BarrierOption;
import dev.isopath.pricing.product.DigitalOption;
import dev.isopath.pricing.product.EuropeanOption;
import dev.isopath.pricing.product.LookbackOption;
import dev.isopath.pricing.product.OptionType;
import dev.isopath.pricing.product.TouchOption;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/**
 * How far apart the values of two paths of a built-in product can be. An event that no path has shown is then worth no more
 * than this times its chance, which resolves a trade whose outcome is nearly sure.
 */
public final class PayoffRange {
    /** As a share of the spot. It is well below the allowance of the longest default run. */
    private static final double NEGLIGIBLE = 1e-8;

    private static final double STRIDE = 1.5;
    private static final double MOST_GROWTH = 1000;

    private PayoffRange() {}

    /** In today's money, and infinity where nothing is known. */
    public static double of(Contract contract, TradeMarket market) {
        return Math.max(1, market.discount(contract.payment())) * undiscounted(contract, market);
    }

    private static double undiscounted(Contract contract, TradeMarket market) {
        Product product = contract.product();
        if (product instanceof DigitalOption digital) return digital.payout();
        if (product instanceof TouchOption touch) return touch.payout();
        if (product instanceof Autocallable note) {
            int dates = contract.watch(Underlying.of(note.underlyings().get(0)), note.observations())
                    .dates();
            return note.nominal() * (1 + dates * note.coupon().rate());
        }
        if (product instanceof EuropeanOption o) return european(contract, market, o);
        if (product instanceof BarrierOption o) return european(contract, market, o.option()) + o.rebate();
        if (product instanceof AsianOption o) return option(contract, market, o.underlying(), o.type(), o.strike());
        if (product instanceof LookbackOption o) return option(contract, market, o.underlying(), o.type(), o.strike());
        return Double.POSITIVE_INFINITY;
    }

    private static double european(Contract contract, TradeMarket market, EuropeanOption option) {
        return option(contract, market, option.underlying(), option.type(), OptionalDouble.of(option.strike()));
    }

    private static double option(
            Contract contract, TradeMarket market, Underlying underlying, OptionType type, OptionalDouble strike) {
        Basket basket = contract.basket(underlying);
        boolean positive = IntStream.range(0, basket.size()).allMatch(member -> basket.weight(member) > 0);
        if (positive && type == OptionType.PUT && strike.isPresent()) return Math.abs(strike.getAsDouble());
        if (!positive && basket.kind() != Underlying.Kind.SUM) return Double.POSITIVE_INFINITY;
        double expiry = contract.years(contract.timeline().expiry());
        double[] highest = market.spots();
        for (int asset = 0; asset < highest.length; asset++) highest[asset] *= growth(market, asset, expiry);
        return positive ? basket.price(highest) : basket.scale(highest) + Math.abs(strike.orElse(0));
    }

    /** A multiple of the spot at which a call is worth next to nothing. */
    private static double growth(TradeMarket market, int asset, double expiry) {
        double spot = market.assets().get(asset).spot();
        for (double growth = STRIDE; growth < MOST_GROWTH; growth *= STRIDE) {
            double call = Ceilings.onAsset(market, asset, expiry, OptionType.CALL, growth * spot, false);
            if (call <= NEGLIGIBLE * spot) return growth;
        }
        return Double.POSITIVE_INFINITY;
    }
}
