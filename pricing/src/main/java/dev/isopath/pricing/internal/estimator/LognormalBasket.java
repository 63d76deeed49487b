package dev.isopath.pricing.internal.estimator;

import dev.isopath.engine.internal.model.Correlation;
import dev.isopath.engine.internal.model.GeometricBrownianMotion;
import dev.isopath.pricing.internal.contract.Basket;
import dev.isopath.pricing.internal.market.TimeGrid;
import dev.isopath.pricing.internal.market.TradeMarket;
import dev.isopath.pricing.payoff.Underlying;
import java.util.List;

/** A basket of lognormal assets whose own price is lognormal: a single asset, or a geometric basket. */
public record LognormalBasket(Basket basket, TradeMarket market) {
    public static boolean describes(Basket basket) {
        return basket.kind() == Underlying.Kind.SINGLE || basket.kind() == Underlying.Kind.GEOMETRIC;
    }

    /** The name that keys its streams. */
    public String source() {
        return market.assets().get(basket.asset(0)).name();
    }

    /** What dividends take off its log at a time. */
    public double logDrop(double time) {
        double drop = 0;
        for (int m = 0; m < basket.size(); m++)
            drop += basket.weight(m) * market.forward(basket.asset(m)).logDrop(time);
        return drop;
    }

    /** Whether it has one drift, volatility and interest rate up to a time, and no dividend. */
    public boolean isFlatUpTo(double time) {
        return logDrop(time) == 0
                && market.knots()
                        .noneMatch(
                                knot -> knot > market.now() + TimeGrid.SAME_TIME && knot < time - TimeGrid.SAME_TIME);
    }

    /** The mean of the log at each time of a grid. */
    public double[] means(double[] times) {
        double[] means = new double[times.length];
        for (int member = 0; member < basket.size(); member++) {
            double[] own = market.logMeans(basket.asset(member), times);
            for (int i = 0; i < times.length; i++) means[i] += basket.weight(member) * own[i];
        }
        return means;
    }

    /** The variance of the log at each time of a grid. For a basket, no volatility may change between two times. */
    public double[] variances(double[] times) {
        if (basket.kind() == Underlying.Kind.SINGLE) return market.variances(basket.asset(0), times);
        GeometricBrownianMotion assets = market.lognormals(times);
        double[] variances = new double[times.length];
        double[] exposures = new double[basket.size()];
        for (int step = 0; step + 1 < times.length; step++) {
            double variance = 0;
            for (int m = 0; m < exposures.length; m++) {
                exposures[m] = basket.weight(m) * assets.deviation(basket.asset(m), step);
                for (int n = 0; n <= m; n++) {
                    double correlation = market.correlation().between(basket.asset(m), basket.asset(n));
                    variance += (n == m ? 1 : 2) * correlation * exposures[m] * exposures[n];
                }
            }
            variances[step + 1] = variances[step] + Math.max(0, variance);
        }
        return variances;
    }

    /** As a model of one asset. */
    public GeometricBrownianMotion model(double[] times) {
        return new GeometricBrownianMotion(
                List.of(source()),
                new double[][] {means(times)},
                new double[][] {variances(times)},
                Correlation.SINGLE);
    }
}
