package dev.isopath.engine.internal.kernel;

/** The kernels that exist in two forms, with equal bits: those on which a path spends most of its time. One instance serves one thread. */
interface KernelSet {
    void uniforms(Lanes lanes, double[] out);

    void uniforms(Lanes lanes, double[] first, double[] second);

    void boxMuller(double[] first, double[] second);

    void log(double[] x, double[] out);

    void exp(double[] x, double[] out);

    void addExp(double weight, double[] x, double[] sum);

    void step(double[] from, double drift, double deviation, double[] z, double[] out);

    void stride(double[] x, Stride stride, double side, double[] extreme);

    void combine(double[][] weights, double[][] rows, double[][] out);

    void keepLowest(double[] lowest, double[] x, double[] y);

    void keepHighest(double[] highest, double[] x, double[] y);
}
