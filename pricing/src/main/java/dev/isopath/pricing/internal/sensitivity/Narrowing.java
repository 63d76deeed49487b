package dev.isopath.pricing.internal.sensitivity;

import dev.isopath.pricing.internal.contract.Basket;
import dev.isopath.pricing.internal.contract.Contract;
import dev.isopath.pricing.internal.contract.ResolvedObservation;
import dev.isopath.pricing.internal.market.TradeMarket;
import dev.isopath.pricing.payoff.Underlying;
import java.util.Arrays;

/** The share of an asset's own standard deviation, to some years from now, over which a price changes shape. */
final class Narrowing {
    /** A bump may be this much longer against a joint standard deviation than against an asset's own. */
    private static final double SLACK = 1.5;

    /** Shorter bumps would give little but noise. */
    private static final double LEAST = 0.02;

    private Narrowing() {}

    /**
     * Next to a level that is monitored continuously. A strong drift leaves only a thin layer from which the level is likely to
     * be reached, and a dividend can drop the price through it.
     */
    static double nearLevel(Contract contract, TradeMarket market, int asset, double years) {
        double variance = market.variances(asset, new double[] {years})[0];
        if (variance == 0 || contract.observations().stream().noneMatch(ResolvedObservation::isContinuous)) return 1;
        double[] means = market.logMeans(asset, new double[] {0, years});
        double share = Math.sqrt(variance) / (2 * Math.abs(means[1] - means[0]));
        double exDate = market.forward(asset).nextExDate(0);
        if (exDate < years) {
            share = Math.min(share, Math.sqrt(market.variances(asset, new double[] {exDate})[0] / variance));
        }
        return Math.max(LEAST, Math.min(1, share));
    }

    /** By asset. Where assets move together, a spread between them or the lead of one moves far less than they do. */
    static double[] byCorrelation(Contract contract, TradeMarket market, double years) {
        double[] shares = new double[market.assets().size()];
        Arrays.fill(shares, 1);
        // With nothing left to observe, the market has no correlations.
        if (contract.observations().stream().noneMatch(ResolvedObservation::hasFuture)) return shares;
        boolean apart = false;
        for (ResolvedObservation observation : contract.observations()) {
            Basket basket = observation.basket();
            boolean adds = basket.kind() == Underlying.Kind.SUM || basket.kind() == Underlying.Kind.GEOMETRIC;
            if (adds) narrowToBasket(basket, market, years, shares);
            apart |= !adds || basket.size() < shares.length;
        }
        if (apart) narrowToPairs(market, shares);
        return shares;
    }

    /** The basket's standard deviation, against what each member alone would give it. */
    private static void narrowToBasket(Basket basket, TradeMarket market, double years, double[] shares) {
        double[] exposures = new double[basket.size()];
        double variance = 0;
        for (int m = 0; m < exposures.length; m++) {
            int asset = basket.asset(m);
            exposures[m] = basket.weight(m) * Math.sqrt(market.variances(asset, new double[] {years})[0]);
            if (basket.kind() == Underlying.Kind.SUM)
                exposures[m] *= market.assets().get(asset).spot();
            for (int n = 0; n <= m; n++) {
                double correlation = market.correlation().between(asset, basket.asset(n));
                variance += (n == m ? 1 : 2) * correlation * exposures[m] * exposures[n];
            }
        }
        for (int m = 0; m < exposures.length; m++) {
            if (exposures[m] != 0) narrow(shares, basket.asset(m), variance / (exposures[m] * exposures[m]));
        }
    }

    /** Where the payoff sees assets one by one: what is left of each one's standard deviation, given another. */
    private static void narrowToPairs(TradeMarket market, double[] shares) {
        for (int asset = 0; asset < shares.length; asset++) {
            for (int other = 0; other < shares.length; other++) {
                double correlation = market.correlation().between(asset, other);
                if (other != asset) narrow(shares, asset, 1 - correlation * correlation);
            }
        }
    }

    private static void narrow(double[] shares, int asset, double shareOfVariance) {
        shares[asset] = Math.min(shares[asset], Math.max(LEAST, SLACK * Math.sqrt(Math.max(0, shareOfVariance))));
    }
}
