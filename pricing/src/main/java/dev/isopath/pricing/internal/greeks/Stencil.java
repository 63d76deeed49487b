package dev.isopath.pricing.internal.greeks;

import dev.isopath.pricing.terms.InvalidTermException;
import java.util.Arrays;
import java.util.function.DoublePredicate;
import java.util.stream.IntStream;

/**
 * Finite differences in one parameter: the derivatives at 0 of the polynomial through some shifts.
 *
 * @param step the unit of the shifts
 * @param ratio the step, as a fraction of the scale on which the price changes shape
 * @param offsets in steps, nearest first, starting with 0
 */
@SuppressWarnings("ArrayRecordComponent")
record Stencil(double step, double ratio, int[] offsets) {
    private static final int MOST_HALVINGS = 40;

    /** The most central stencil whose shifts are all allowed. If none is, the step is shortened. */
    static Stencil fit(int points, double scale, double ratio, double longest, DoublePredicate allowed) {
        double step = Math.min(ratio * scale, longest);
        for (int halving = 0; halving < MOST_HALVINGS; halving++, step /= 2) {
            int[] offsets = new int[points];
            int found = 1;
            boolean up = true;
            boolean down = true;
            for (int k = 1; found < points && (up || down); k++) {
                up = up && allowed.test(k * step);
                if (up) offsets[found++] = k;
                down = down && found < points && allowed.test(-k * step);
                if (down) offsets[found++] = -k;
            }
            if (found == points) return new Stencil(step, step / scale, offsets);
        }
        throw new InvalidTermException("", "no Greeks: the spot is on two of the trade's levels at once");
    }

    /** The weights of the shifted values in a first or second derivative. */
    double[] weights(int order) {
        return weights(order, offsets.length);
    }

    /**
     * Weights whose sum estimates the derivative's bias. What the last point changed is the last term of a series that
     * falls by the ratio with each term; in the second derivative of a central stencil, every other term is 0.
     */
    double[] biasWeights(int order) {
        double fall = offsets.length > 3 ? Math.max(ratio, 0.05) : ratio;
        boolean central = Arrays.stream(offsets).sum() == 0;
        double factor = order == 2 && central ? fall * fall : fall;
        double[] all = weights(order);
        double[] fewer = weights(order, offsets.length - 1);
        return IntStream.range(0, all.length)
                .mapToDouble(i -> factor * (all[i] - fewer[i]))
                .toArray();
    }

    /** From the lowest coefficients of each Lagrange polynomial on the first points. */
    private double[] weights(int order, int points) {
        double[] weights = new double[offsets.length];
        for (int i = 0; i < points; i++) {
            double[] polynomial = {1, 0, 0};
            for (int j = 0; j < points; j++) {
                if (j == i) continue;
                double gap = offsets[i] - offsets[j];
                for (int power = 2; power >= 0; power--) {
                    polynomial[power] =
                            ((power > 0 ? polynomial[power - 1] : 0) - offsets[j] * polynomial[power]) / gap;
                }
            }
            weights[i] = order == 1 ? polynomial[1] / step : 2 * polynomial[2] / (step * step);
        }
        return weights;
    }
}
