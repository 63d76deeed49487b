package dev.isopath.engine.internal.model;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ojalgo.matrix.decomposition.Eigenvalue;
import org.ojalgo.matrix.store.RawStore;
import org.ojalgo.structure.Structure2D;

/** The eigenvalues and eigenvectors of a symmetric matrix. */
final class Spectrum {
    /** Given this as a typical size, ojAlgo picks its plain-array algorithms, which start no threads. */
    static final Structure2D SMALL = RawStore.wrap(new double[3][3]);

    /** An eigenvalue this close to zero is round-off. */
    private static final double ZERO = 1e-11;

    private final double[] values;

    /** Column k is the vector of value k. */
    private final double[][] vectors;

    Spectrum(double[][] matrix) {
        Eigenvalue<Double> eigen = Eigenvalue.R064.make(SMALL, true);
        if (!eigen.decompose(RawStore.wrap(matrix))) throw new ArithmeticException("no eigenvalues were found");
        values = new double[matrix.length];
        eigen.getEigenvalues(values, Optional.empty());
        vectors = eigen.getV().toRawCopy2D();
    }

    /** Whether no eigenvalue is negative. */
    boolean isValid() {
        return values[lowest()] >= -ZERO;
    }

    /** The eigenvector of the lowest eigenvalue: the portfolio that has the least variance. */
    double[] lowestVector() {
        int lowest = lowest();
        return Arrays.stream(vectors).mapToDouble(row -> row[lowest]).toArray();
    }

    /** R such that R R' is the matrix without its negative eigenvalues. It has a column for each positive one. */
    double[][] root() {
        int[] positive =
                IntStream.range(0, values.length).filter(k -> values[k] > ZERO).toArray();
        return Arrays.stream(vectors)
                .map(row -> Arrays.stream(positive)
                        .mapToDouble(k -> row[k] * Math.sqrt(values[k]))
                        .toArray())
                .toArray(double[][]::new);
    }

    private int lowest() {
        int lowest = 0;
        for (int k = 1; k < values.length; k++) {
            if (values[k] < values[lowest]) lowest = k;
        }
        return lowest;
    }
}
