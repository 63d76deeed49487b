package dev.isopath.engine.internal.model;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/** What can be done with a matrix that no assets could have: say where it fails, or find the nearest valid one. */
public final class ImpossibleCorrelation {
    private static final int MOST_ROUNDS = 1000;
    private static final double SETTLED = 1e-10;

    private ImpossibleCorrelation() {}

    /** A few assets whose correlations are impossible among themselves, in rising order. */
    public static int[] culprits(double[][] matrix) {
        double[] portfolio = new Spectrum(matrix).lowestVector();
        int[] suspects = IntStream.range(0, matrix.length)
                .boxed()
                .sorted(Comparator.comparingDouble(asset -> -Math.abs(portfolio[asset])))
                .mapToInt(Integer::intValue)
                .toArray();
        for (int count = 3; count < matrix.length; count += 1 + count / 8) {
            int[] some = Arrays.stream(suspects, 0, count).sorted().toArray();
            double[][] part = Arrays.stream(some)
                    .mapToObj(i ->
                            Arrays.stream(some).mapToDouble(j -> matrix[i][j]).toArray())
                    .toArray(double[][]::new);
            if (!new Spectrum(part).isValid()) return some;
        }
        return IntStream.range(0, matrix.length).toArray();
    }

    /**
     * The nearest correlation matrix in the Frobenius norm, by Higham's method: project in turn on the matrices with no
     * negative eigenvalue and on those with a unit diagonal, with Dykstra's correction. That correction only ever moves
     * the diagonal of what is projected, by its shortfall from 1. Lengthening that move by Barzilai and Borwein's secant
     * step reaches the same matrix in several times fewer rounds.
     */
    public static double[][] nearestValid(double[][] matrix) {
        int size = matrix.length;
        double[][] shifted = Arrays.stream(matrix).map(double[]::clone).toArray(double[][]::new);
        double[][] root = new Spectrum(shifted).root();
        double[] earlier = new double[size];
        double step = 1;
        for (int round = 0; round < MOST_ROUNDS; round++) {
            double[] shortfalls =
                    Arrays.stream(root).mapToDouble(row -> 1 - dot(row, row)).toArray();
            if (Arrays.stream(shortfalls).allMatch(shortfall -> Math.abs(shortfall) < SETTLED)) break;
            double squares = dot(earlier, earlier);
            double gained = squares - dot(earlier, shortfalls);
            step = gained > 0 ? Math.max(1, Math.min(size, step * squares / gained)) : 1;
            for (int i = 0; i < size; i++) shifted[i][i] += step * shortfalls[i];
            earlier = shortfalls;
            root = new Spectrum(shifted).root();
        }
        // Scaling the last projection to a unit diagonal keeps it valid, however far the rounds got.
        double[][] nearest = new double[size][size];
        for (int i = 0; i < size; i++) {
            nearest[i][i] = 1;
            for (int j = 0; j < i; j++) {
                double correlation = dot(root[i], root[j]) / Math.sqrt(dot(root[i], root[i]) * dot(root[j], root[j]));
                nearest[i][j] = Math.max(-1, Math.min(1, correlation));
                nearest[j][i] = nearest[i][j];
            }
        }
        return nearest;
    }

    private static double dot(double[] x, double[] y) {
        double sum = 0;
        for (int k = 0; k < x.length; k++) sum += x[k] * y[k];
        return sum;
    }
}
