package dev.isopath.engine.normal;

import dev.isopath.engine.internal.model.Correlation;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.rng.sampling.ObjectSampler;

/**
 * Normal vectors: mean + D L z, where D holds the deviations and L L' is the correlation matrix. A vector of n takes
 * the next n unit normals. Get one from {@link NormalSampler#multivariate}.
 */
public final class MultivariateNormal implements ObjectSampler<double[]> {
    /** How far round-off may have moved a correlation. */
    private static final double ROUND_OFF = 1e-12;

    private final NormalSampler normals;
    private final double[] means;
    private final double[] deviations;
    private final double[][] loadings;
    private final double[] independent;

    MultivariateNormal(NormalSampler normals, double[] means, double[][] covariance) {
        int size = means.length;
        require(
                size > 0
                        && covariance.length == size
                        && Arrays.stream(covariance).allMatch(row -> row.length == size),
                "the covariance must have a row and a column for each mean, of which there are " + size);
        require(
                Arrays.stream(means).allMatch(Double::isFinite)
                        && Arrays.stream(covariance)
                                .flatMapToDouble(Arrays::stream)
                                .allMatch(Double::isFinite),
                "every mean and covariance must be a finite number");
        this.normals = normals;
        this.means = means.clone();
        this.independent = new double[size];
        this.deviations = new double[size];
        for (int i = 0; i < size; i++) {
            require(covariance[i][i] >= 0, "variance " + i + " is " + covariance[i][i] + ": it must be 0 or more");
            deviations[i] = Math.sqrt(covariance[i][i]);
        }
        Correlation correlation = Correlation.of(correlations(covariance))
                .orElseThrow(() -> new IllegalArgumentException(
                        "the covariance is impossible: it gives some combination a negative variance"));
        this.loadings = IntStream.range(0, size).mapToObj(correlation::loadings).toArray(double[][]::new);
    }

    @Override
    public double[] sample() {
        double[] vector = new double[means.length];
        fill(vector);
        return vector;
    }

    /** Puts the next vector in an array of its length, and allocates nothing. */
    public void fill(double[] vector) {
        if (vector.length != means.length) {
            throw new IllegalArgumentException("the vector has " + vector.length + " places, not " + means.length);
        }
        normals.fill(independent);
        for (int i = 0; i < vector.length; i++) {
            double z = 0;
            for (int k = 0; k < loadings[i].length; k++) z += loadings[i][k] * independent[k];
            vector[i] = means[i] + deviations[i] * z;
        }
    }

    private double[][] correlations(double[][] covariance) {
        double[][] matrix = new double[means.length][means.length];
        for (int i = 0; i < matrix.length; i++) {
            matrix[i][i] = 1;
            for (int j = 0; j < i; j++) {
                double scale = deviations[i] * deviations[j];
                if (Math.abs(covariance[i][j] - covariance[j][i]) > ROUND_OFF * scale) {
                    throw new IllegalArgumentException("the covariance is not symmetric at " + i + " and " + j);
                }
                if (Math.abs(covariance[i][j]) > (1 + ROUND_OFF) * scale) {
                    throw new IllegalArgumentException(
                            "the covariance is impossible: " + i + " and " + j + " have a correlation beyond 1");
                }
                matrix[i][j] = scale == 0 ? 0 : Math.max(-1, Math.min(1, covariance[i][j] / scale));
                matrix[j][i] = matrix[i][j];
            }
        }
        return matrix;
    }

    private static void require(boolean holds, String rule) {
        if (!holds) throw new IllegalArgumentException(rule);
    }
}
