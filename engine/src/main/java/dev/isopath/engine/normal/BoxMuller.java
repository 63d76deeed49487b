package dev.isopath.engine.normal;

/**
 * The transform of Box and Muller (1958), written plainly. The fast kernels are tested against it.
 *
 * <p>Two independent unit normals, seen as a point of the plane, have a uniform angle and an independent squared radius
 * that is exponential with mean 2. One uniform gives each.
 */
public final class BoxMuller {
    /** The smallest uniform that a {@link NormalStream} draws. */
    static final double SMALLEST_UNIFORM = 0x1p-53;

    /** No value of a {@link NormalStream} is further from 0 than this, about 8.57. */
    public static final double CEILING = transform(SMALLEST_UNIFORM, 0).first();

    /** Two independent unit normals. */
    public record Pair(double first, double second) {}

    private BoxMuller() {}

    /**
     * Turns two independent uniforms into two independent unit normals.
     *
     * @param u in [0, 1]; sets the radius. 0 has no logarithm, and is taken as 2^-53
     * @param v in [0, 1]; the angle, in turns
     */
    public static Pair transform(double u, double v) {
        if (!(u >= 0 && u <= 1 && v >= 0 && v <= 1)) {
            throw new IllegalArgumentException("the uniforms are " + u + " and " + v + ": each must be from 0 to 1");
        }
        double radius = StrictMath.sqrt(-2 * StrictMath.log(u == 0 ? SMALLEST_UNIFORM : u));
        double angle = 2 * StrictMath.PI * v;
        return new Pair(radius * StrictMath.cos(angle), radius * StrictMath.sin(angle));
    }
}
