package dev.isopath.pricing.internal.path;

/** The random numbers that set a path's highest or lowest price between two nodes. */
public interface ExtremeDraws {
    /** A row of logs of uniforms, for an asset's high (side 1) or low (side -1) in the step that ends at a time. */
    double[] logUniforms(String asset, double side, double time);
}
