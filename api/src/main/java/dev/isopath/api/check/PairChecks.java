package dev.isopath.api.check;

import dev.isopath.engine.normal.BoxMuller;
import java.util.ArrayList;
import java.util.List;

/** Tests values 2k and 2k + 1 as a point of the plane. */
final class PairChecks {
    private static final int CELLS = 256;
    private static final int COARSE = 16;
    private static final int GRID = 8;
    private static final int SHOWN = 3000;

    final List<BoxMuller.Pair> leading = new ArrayList<>();
    private final long[] radii = new long[CELLS];
    private final long[] angles = new long[CELLS];
    private final long[][] radiusByAngle = new long[COARSE][COARSE];
    private final long[][] firstBySecond = new long[GRID][GRID];
    private long count;
    private double excess;
    private double excessSquared;
    private double products;
    private double squareProducts;

    /** The cell, of so many equal ones, that a number from 0 to 1 is in. */
    static int cell(double uniform, int cells) {
        return Math.max(0, Math.min(cells - 1, (int) (uniform * cells)));
    }

    void add(double[] values) {
        for (int i = 0; i + 1 < values.length; i += 2) add(values[i], values[i + 1]);
    }

    private void add(double x, double y) {
        if (count++ < SHOWN) leading.add(new BoxMuller.Pair(x, y));
        double squaredRadius = x * x + y * y;
        excess += squaredRadius - 2;
        excessSquared += (squaredRadius - 2) * (squaredRadius - 2) - 4;
        products += x * y;
        squareProducts += (x * x - 1) * (y * y - 1);
        // Both are uniform if the pair is normal: they undo the transform.
        double radius = StrictMath.exp(-squaredRadius / 2);
        double angle = StrictMath.atan2(y, x) / (2 * Math.PI) + 0.5;
        radii[cell(radius, CELLS)]++;
        angles[cell(angle, CELLS)]++;
        radiusByAngle[cell(radius, COARSE)][cell(angle, COARSE)]++;
        firstBySecond[cell(x / 4 + 0.5, GRID)][cell(y / 4 + 0.5, GRID)]++;
    }

    void testAngleAndRadius(CheckGroup group, String test) {
        group.independent(test, radiusByAngle);
    }

    List<Finding> findings() {
        CheckGroup group = new CheckGroup("pairs");
        group.centred("squared radius has mean 2", excess, count, 4);
        // The fourth central moment of a chi-square with two degrees is 144.
        group.centred("squared radius has variance 4", excessSquared, count, 144 - 4 * 4);
        group.even("squared radius is chi-square(2)", radii);
        group.even("angle is uniform", angles);
        testAngleAndRadius(group, "radius and angle are independent");
        group.centred("the two are uncorrelated", products, count, 1);
        group.centred("their squares are uncorrelated", squareProducts, count, 4);
        group.independent("the two are independent", firstBySecond);
        return group.findings();
    }
}
