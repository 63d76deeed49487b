package dev.isopath.api.check;

import dev.isopath.engine.normal.MultivariateNormal;
import dev.isopath.engine.normal.NormalSampler;
import java.util.List;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.RealMatrix;

/** Tests that multivariate normals have the covariance that was asked for. */
final class CovarianceChecks {
    private static final double[][] WANTED = {{4, 1.2, -0.3}, {1.2, 1, 0.1}, {-0.3, 0.1, 0.25}};

    private CovarianceChecks() {}

    /**
     * With S the sample's covariance about the known mean and C the wanted one, n/2 trace((S C^-1 - I)^2) is chi-square
     * with a degree for each distinct entry.
     */
    static List<Finding> findings(NormalSampler normals, long vectors) {
        int size = WANTED.length;
        MultivariateNormal sampler = normals.multivariate(new double[size], WANTED);
        double[][] sample = new double[size][size];
        double[] x = new double[size];
        for (long n = 0; n < vectors; n++) {
            sampler.fill(x);
            for (int i = 0; i < size; i++) {
                for (int j = 0; j < size; j++) sample[i][j] += x[i] * x[j] / vectors;
            }
        }
        RealMatrix miss = MatrixUtils.createRealMatrix(sample)
                .multiply(MatrixUtils.inverse(MatrixUtils.createRealMatrix(WANTED)))
                .subtract(MatrixUtils.createRealIdentityMatrix(size));
        CheckGroup group = new CheckGroup("covariance");
        group.chiSquare(
                "a 3 x 3 matrix is recovered",
                vectors / 2.0 * miss.multiply(miss).getTrace(),
                size * (size + 1) / 2);
        return group.findings();
    }
}
