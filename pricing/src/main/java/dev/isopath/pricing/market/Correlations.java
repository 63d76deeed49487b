package dev.isopath.pricing.market;

import dev.isopath.pricing.internal.Require;
import dev.isopath.pricing.internal.text.NumberText;
import dev.isopath.pricing.terms.InvalidTermException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/** Correlations between assets' returns, by name. A pair that is not given is unknown, not zero. */
public final class Correlations {
    public static final Correlations NONE = builder().build();

    /** Two writings of one pair may differ by this much, as a spreadsheet's arithmetic leaves them. */
    private static final double ROUND_OFF = 1e-12;

    private final Map<String, Integer> positions;

    /** Row i holds the correlations with assets 0 to i - 1, and NaN where one is unknown. */
    private final double[][] triangle;

    private final double everyPair;

    private Correlations(Map<String, Integer> positions, double[][] triangle, double everyPair) {
        this.positions = positions;
        this.triangle = triangle;
        this.everyPair = everyPair;
    }

    /** The same correlation for every pair. */
    public static Correlations constant(double correlation) {
        Require.between("correlation", correlation, -1, 1);
        return new Correlations(Map.of(), new double[0][], correlation);
    }

    /** A square matrix, which must be symmetric with ones on its diagonal. */
    public static Correlations matrix(List<String> names, double[][] matrix) {
        int size = names.size();
        Require.that(
                matrix.length == size && Arrays.stream(matrix).allMatch(row -> row.length == size),
                "correlation",
                "the correlation matrix must have a row and a column for each of its " + size + " names");
        Builder builder = builder();
        for (int i = 0; i < size; i++) {
            for (int j = 0; j < size; j++) builder.pair(names.get(i), names.get(j), matrix[i][j]);
        }
        return builder.build();
    }

    public static Builder builder() {
        return new Builder();
    }

    public OptionalDouble between(String first, String second) {
        if (first.equals(second)) return OptionalDouble.of(1);
        Integer i = positions.get(first);
        Integer j = positions.get(second);
        double correlation = i == null || j == null ? everyPair : triangle[Math.max(i, j)][Math.min(i, j)];
        return Double.isNaN(correlation) ? OptionalDouble.empty() : OptionalDouble.of(correlation);
    }

    /** Collects correlations pair by pair. */
    public static final class Builder {
        private final Map<String, Integer> positions = new HashMap<>();
        private final List<double[]> triangle = new ArrayList<>();

        private Builder() {}

        /** Sets a pair, in either order. Giving it again with another value is refused. */
        public Builder pair(String first, String second, double correlation) {
            if (first.equals(second)) {
                if (Math.abs(correlation - 1) <= ROUND_OFF) return this;
                throw refusal(first, "itself", NumberText.of(correlation) + ": it must be 1");
            }
            if (!(Math.abs(correlation) <= 1 + ROUND_OFF)) {
                throw refusal(first, second, NumberText.of(correlation) + ": it must be between -1 and 1");
            }
            int i = position(first);
            int j = position(second);
            double[] row = triangle.get(Math.max(i, j));
            double earlier = row[Math.min(i, j)];
            if (Math.abs(earlier - correlation) > ROUND_OFF) {
                throw refusal(
                        first,
                        second,
                        "given as both " + NumberText.of(earlier) + " and " + NumberText.of(correlation)
                                + ": correlations must be symmetric");
            }
            // The lower of two writings, so that their order does not matter.
            double kept = Double.isNaN(earlier) ? correlation : Math.min(earlier, correlation);
            row[Math.min(i, j)] = Math.max(-1, Math.min(1, kept));
            return this;
        }

        public Correlations build() {
            double[][] rows = triangle.stream().map(double[]::clone).toArray(double[][]::new);
            return new Correlations(Map.copyOf(positions), rows, Double.NaN);
        }

        private int position(String name) {
            return positions.computeIfAbsent(name, added -> {
                double[] row = new double[triangle.size()];
                Arrays.fill(row, Double.NaN);
                triangle.add(row);
                return row.length;
            });
        }

        private static InvalidTermException refusal(String first, String second, String fault) {
            return new InvalidTermException(
                    "correlation", "the correlation of " + first + " with " + second + " is " + fault);
        }
    }
}
