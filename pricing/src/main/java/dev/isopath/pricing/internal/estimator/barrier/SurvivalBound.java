package dev.isopath.pricing.internal.estimator.barrier;

import static dev.isopath.engine.internal.kernel.Rows.LANES;
import static java.lang.Math.fma;

import dev.isopath.engine.internal.kernel.Rows;
import dev.isopath.engine.internal.kernel.Scratch;
import java.util.Arrays;

/**
 * One side of a barrier on a block of pinned paths. With the final normal Z left free, W at a node is the pinned value
 * plus b Z, so the node is passed if Z is beyond (level - pinned) / b. The edge is the most demanding of those.
 *
 * <p>Both sides are kept as a maximum: the upper one has its sign changed.
 */
final class SurvivalBound {
    private final double side;
    private final double multiple;
    private final double[] own;
    private final double[] control;

    /** The control's edge on the latest date. */
    private final double[] reached;

    private double[] start = {};

    /**
     * Takes pinned values as a start plus a multiple of a walk that starts and ends at 0. With a control the start is 0.
     *
     * @param side 1 for a lower level and -1 for an upper one
     */
    SurvivalBound(double side, double multiple, Scratch scratch) {
        this.side = side;
        this.multiple = multiple;
        own = scratch.keptRow();
        control = scratch.keptRow();
        reached = scratch.keptRow();
    }

    void restart(double[] start) {
        this.start = start;
        Arrays.fill(own, Double.NEGATIVE_INFINITY);
        Arrays.fill(control, Double.NEGATIVE_INFINITY);
    }

    /** Takes in a date's level, given 1 / b. */
    void monitor(double level, double[] walk, double inverse) {
        double b = -side * inverse;
        keepHighest(b * multiple, walk, b, start, -b * level, own);
    }

    /** Takes in the control's first step, which starts a known gap inside it. */
    void startControl(double gap, double level, double[] walk, double inverse, double variance, double[] logUniforms) {
        Rows.affine(-side * inverse * multiple, walk, side * level * inverse, reached);
        Rows.step(reached, 0, -variance / 2 * inverse / gap, logUniforms, control);
    }

    /**
     * Takes in a later date, and the control's step to it. A bridge whose ends are g and h inside a level crosses it if 2 g h is
     * below the variance times a unit exponential. That is a quadratic in Z, whose larger root is the edge between the two dates.
     *
     * @param spread the step's variance, over twice the product of its ends' b
     */
    void monitorWithControl(
            double level, double controlLevel, double[] walk, double inverse, double spread, double[] logUniforms) {
        double a = -side * inverse;
        keepRoots(
                a * multiple,
                walk,
                -a * controlLevel,
                a * (controlLevel - level),
                -4 * spread,
                logUniforms,
                reached,
                control,
                own);
    }

    /** The bound on Z: the dated barrier's, or the control's. */
    void bound(boolean ofControl, double[] out) {
        Rows.affine(side, ofControl ? control : own, 0, out);
    }

    private static void keepHighest(double a, double[] x, double b, double[] y, double c, double[] highest) {
        for (int p = 0; p < LANES; p++) highest[p] = Math.max(highest[p], fma(a, x[p], fma(b, y[p], c)));
    }

    /** The control's edge on the date is a x + c, and the barrier's own is a shift from it. */
    private static void keepRoots(
            double a,
            double[] x,
            double c,
            double shift,
            double spread,
            double[] logs,
            double[] reached,
            double[] control,
            double[] own) {
        for (int p = 0; p < LANES; p++) {
            double start = reached[p];
            double end = fma(a, x[p], c);
            double gap = end - start;
            double root = 0.5 * (start + end + Math.sqrt(fma(spread, logs[p], gap * gap)));
            reached[p] = end;
            own[p] = Math.max(own[p], end + shift);
            control[p] = Math.max(control[p], root);
        }
    }
}
