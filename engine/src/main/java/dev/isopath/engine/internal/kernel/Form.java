package dev.isopath.engine.internal.kernel;

/** The kernels that exist in two forms, with equal bits: those in which bits move between longs and doubles. */
interface Form {
    void uniforms(Lanes lanes, double[] out);

    void uniforms(Lanes lanes, double[] first, double[] second);

    void normals(Lanes lanes, double[] first, double[] second);

    void boxMuller(double[] first, double[] second);

    void log(double[] x, double[] out);

    /** exp x = scale exp(rest), where scale is a power of two, 0 or infinity, and |rest| is at most (log 2) / 2. */
    void reduce(double[] x, double[] scale, double[] rest);
}
