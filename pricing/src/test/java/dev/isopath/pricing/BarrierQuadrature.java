package dev.isopath.pricing;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import org.apache.commons.statistics.distribution.NormalDistribution;

/**
 * A barrier on evenly spaced dates, on a flat market with a spot of 100, by Gauss-Legendre quadrature from date to date. It shares
 * no code with the estimators.
 *
 * @param lower 0 if there is none
 * @param upper infinite if there is none
 */
record BarrierQuadrature(double rate, double volatility, double years, int dates, double lower, double upper) {
    private static final NormalDistribution NORMAL = NormalDistribution.of(0, 1);
    private static final double[] NODES = {
        -0.9602898564975363,
        -0.7966664774136267,
        -0.5255324099163290,
        -0.1834346424956498,
        0.1834346424956498,
        0.5255324099163290,
        0.7966664774136267,
        0.9602898564975363
    };
    private static final double[] WEIGHTS = {
        0.1012285362903763, 0.2223810344533745, 0.3137066458778873, 0.3626837833783620,
        0.3626837833783620, 0.3137066458778873, 0.2223810344533745, 0.1012285362903763
    };

    /** In standard deviations. */
    private static final double REACH = 9;

    /** The sign is 1 for a call and -1 for a put. */
    double knockOut(double sign, double strike) {
        double from = Math.log(Math.max(lower, sign > 0 ? strike : 0));
        double to = Math.log(Math.min(upper, sign > 0 ? Double.POSITIVE_INFINITY : strike));
        return ifAlive(x -> sign * (moment(1, x, from, to) - strike * moment(0, x, from, to)));
    }

    double vanilla(double sign, double strike) {
        return new BarrierQuadrature(rate, volatility, years, 1, 0, Double.POSITIVE_INFINITY).knockOut(sign, strike);
    }

    double noTouch() {
        return ifAlive(x -> moment(0, x, Math.log(lower), Math.log(upper)));
    }

    private double step() {
        return volatility * Math.sqrt(years / dates);
    }

    private double drift() {
        return (rate - volatility * volatility / 2) * years / dates;
    }

    /** E[price^power; from < log price < to], one date on from a log price. */
    private double moment(int power, double x, double from, double to) {
        if (from >= to) return 0;
        double mean = x + drift() + power * step() * step();
        return Math.exp(power * (mean - step() * step() / 2))
                * NORMAL.probability((from - mean) / step(), (to - mean) / step());
    }

    /** Takes the value on the last date but one. */
    private double ifAlive(DoubleUnaryOperator beforeLast) {
        double spot = Math.log(100);
        if (dates == 1) return Math.exp(-rate * years) * beforeLast.applyAsDouble(spot);
        double reach = (REACH * step() * Math.sqrt(dates)) + dates * (Math.abs(drift()) + step() * step());
        double low = Math.max(Math.log(lower), spot - reach);
        double width = Math.min(Math.log(upper), spot + reach) - low;
        int panels = (int) Math.ceil(width / (2 * step()));
        double[] x = new double[panels * NODES.length];
        double[] weights = new double[x.length];
        double[] values = new double[x.length];
        for (int i = 0; i < x.length; i++) {
            int panel = i / NODES.length;
            x[i] = low + width / panels * (panel + (1 + NODES[i % NODES.length]) / 2);
            weights[i] = width / panels / 2 * WEIGHTS[i % NODES.length];
            values[i] = beforeLast.applyAsDouble(x[i]);
        }
        int band = NODES.length * (int) Math.min(panels, 2 + (REACH * step() + Math.abs(drift())) * panels / width);
        double[][] kernel = new double[x.length][];
        for (int i = 0; i < x.length; i++) {
            int first = Math.max(0, i - band);
            kernel[i] = new double[Math.min(x.length, i + band) - first];
            // Away from the ends, a node sees what the one a panel before it sees.
            if (i - NODES.length >= band && i + band <= x.length) kernel[i] = kernel[i - NODES.length];
            else Arrays.setAll(kernel[i], fromNode(x, weights, i, first));
        }
        for (int date = dates - 2; date > 0; date--) {
            double[] earlier = new double[x.length];
            for (int i = 0; i < x.length; i++) {
                int first = Math.max(0, i - band);
                double sum = 0;
                for (int j = 0; j < kernel[i].length; j++) sum += kernel[i][j] * values[first + j];
                earlier[i] = sum;
            }
            values = earlier;
        }
        double value = 0;
        for (int i = 0; i < x.length; i++) value += weights[i] * density(spot, x[i]) * values[i];
        return Math.exp(-rate * years) * value;
    }

    private IntToDoubleFunction fromNode(double[] x, double[] weights, int node, int first) {
        return j -> weights[first + j] * density(x[node], x[first + j]);
    }

    private double density(double from, double to) {
        return NORMAL.density((to - from - drift()) / step()) / step();
    }
}
