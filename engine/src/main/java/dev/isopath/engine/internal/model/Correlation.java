package dev.isopath.engine.internal.model;

import dev.isopath.engine.internal.kernel.Kernels;
import java.util.Optional;
import org.ojalgo.matrix.decomposition.Cholesky;
import org.ojalgo.matrix.store.MatrixStore;
import org.ojalgo.matrix.store.RawStore;

/** A valid correlation matrix C, with loadings L such that C = L L', which turn independent normals into correlated. */
public final class Correlation {
    /** One asset. It loads no linear algebra, which takes a while to start. */
    public static final Correlation SINGLE = new Correlation(new double[][] {{1}}, new double[][] {{1}});

    /** Below this, a Cholesky pivot is mostly round-off. */
    private static final double SMALLEST_PIVOT = 1e-5;

    private final double[][] matrix;
    private final double[][] loadings;

    private Correlation(double[][] matrix, double[][] loadings) {
        this.matrix = matrix;
        this.loadings = loadings;
    }

    /** Factors a matrix, or gives nothing if no assets could have it. A singular one is valid. */
    public static Optional<Correlation> of(double[][] matrix) {
        for (int i = 0; i < matrix.length; i++) {
            for (int j = 0; j <= i; j++) {
                if (matrix[i][j] != (i == j ? 1 : matrix[j][i])) {
                    throw new IllegalArgumentException("a correlation matrix must be symmetric, with a diagonal of 1");
                }
            }
        }
        if (matrix.length == 1) return Optional.of(SINGLE);
        return Factors.cholesky(matrix)
                .or(() -> Optional.of(new Spectrum(matrix))
                        .filter(Spectrum::isValid)
                        .map(Spectrum::root))
                .map(loadings -> new Correlation(matrix, loadings));
    }

    public double between(int first, int second) {
        return matrix[first][second];
    }

    /** One asset's row of L, without its trailing zeros. */
    public double[] loadings(int asset) {
        return loadings[asset].clone();
    }

    /** The assets' correlated unit normals: {@code out}, filled, or for one asset the independent row itself. */
    public double[][] mix(Kernels kernels, double[][] independent, double[][] out) {
        if (loadings.length == 1) return independent;
        kernels.combine(loadings, independent, out);
        return out;
    }

    /** Kept apart so that a single asset does not load ojAlgo. */
    private static final class Factors {
        static Optional<double[][]> cholesky(double[][] matrix) {
            Cholesky<Double> cholesky = Cholesky.R064.make(Spectrum.SMALL);
            if (!cholesky.decompose(RawStore.wrap(matrix)) || !cholesky.isSPD()) return Optional.empty();
            MatrixStore<Double> lower = cholesky.getL();
            double[][] rows = new double[matrix.length][];
            for (int i = 0; i < rows.length; i++) {
                rows[i] = new double[i + 1];
                for (int j = 0; j <= i; j++) rows[i][j] = lower.doubleValue(i, j);
                if (!(rows[i][i] > SMALLEST_PIVOT)) return Optional.empty();
            }
            return Optional.of(rows);
        }
    }
}
