package dev.isopath.engine.internal.kernel;

/**
 * One loop over rows, which C2 is kept from inlining. Inside a caller it would run out of budget: vectors are then
 * boxed, which is three times slower, and plain loops lose a tenth to a half of their speed.
 *
 * <p>Every pass is called from one site, where C2 sees too many receivers to pick any. A pass must be held in an
 * instance field, since C2 would see through a static one.
 */
interface Pass {
    /** For the passes that draw nothing. */
    Lanes NO_LANES = new Lanes();

    /** Each pass uses the operands that it needs. */
    void loop(Lanes lanes, double weight, double[] x, double[] y, double[] z);

    static void run(Pass pass, Lanes lanes, double[] x, double[] y) {
        run(pass, lanes, 0, x, y, y);
    }

    static void run(Pass pass, double[] x, double[] y, double[] z) {
        run(pass, NO_LANES, 0, x, y, z);
    }

    static void run(Pass pass, Lanes lanes, double weight, double[] x, double[] y, double[] z) {
        pass.loop(lanes, weight, x, y, z);
    }
}
