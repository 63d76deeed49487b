package dev.isopath.engine.internal.kernel;

import static dev.isopath.engine.internal.kernel.Coefficients.*;

/** The generator, Box-Muller, log, exp and the steps of a path, on rows. One instance serves one thread. An output may be an input. */
public final class Kernels {
    /** About three milliseconds of work. */
    private static final int CALLS_BETWEEN_REVIEWS = 4096;

    private KernelSet form;
    private int untilReview;

    /** Kernels in whichever form is the faster as the run goes on. */
    public Kernels() {
        form = KernelChoice.current(new PlainKernels());
        untilReview = CALLS_BETWEEN_REVIEWS;
    }

    Kernels(KernelSet only) {
        form = only;
        untilReview = Integer.MAX_VALUE;
    }

    /** Each lane's next uniform: an odd multiple of 2^-53, so strictly inside (0, 1). */
    public void uniforms(Lanes lanes, double[] out) {
        form().uniforms(lanes, out);
    }

    /** Each lane's next two uniforms. */
    public void uniforms(Lanes lanes, double[] first, double[] second) {
        form().uniforms(lanes, first, second);
    }

    /** Each lane's next two normals, from its next two uniforms. */
    public void normals(Lanes lanes, double[] first, double[] second) {
        uniforms(lanes, first, second);
        boxMuller(first, second);
    }

    /** Turns uniforms u and v into sqrt(-2 log u) times cos 2 pi v and sin 2 pi v, in place. Needs u above 0. */
    public void boxMuller(double[] first, double[] second) {
        form().boxMuller(first, second);
    }

    /** The natural logarithm of positive, finite, normal numbers. Zero gives -709.09, and infinity 709.78. */
    public void log(double[] x, double[] out) {
        form().log(x, out);
    }

    /** The exponential of numbers within 2^50 of zero: 0 below -708.7, and infinity above 709.4. */
    public void exp(double[] x, double[] out) {
        form().exp(x, out);
    }

    /** sum += weight exp(x). */
    public void addExp(double weight, double[] x, double[] sum) {
        form().addExp(weight, x, sum);
    }

    /** out = from + drift + deviation z: one step of a random walk. */
    public void step(double[] from, double drift, double deviation, double[] z, double[] out) {
        form().step(from, drift, deviation, z, out);
    }

    /**
     * Two steps of x in place, both taken into its lowest (side -1) or highest (side 1). It has the bits of {@link #step} and
     * {@link #keepLowest}, with six loads and stores for their ten.
     */
    public void stride(double[] x, Stride stride, double side, double[] extreme) {
        form().stride(x, stride, side, extreme);
    }

    /** out[k] = the sum of weights[k][i] rows[i], over as many rows as it has weights. No output may be one of the rows. */
    public void combine(double[][] weights, double[][] rows, double[][] out) {
        form().combine(weights, rows, out);
    }

    /** Takes in two rows at once, since the stores cost more than the comparing. None may hold a NaN. */
    public void keepLowest(double[] lowest, double[] x, double[] y) {
        form().keepLowest(lowest, x, y);
    }

    public void keepHighest(double[] highest, double[] x, double[] y) {
        form().keepHighest(highest, x, y);
    }

    private KernelSet form() {
        if (--untilReview < 0) {
            untilReview = CALLS_BETWEEN_REVIEWS;
            form = KernelChoice.review(form);
        }
        return form;
    }
}
