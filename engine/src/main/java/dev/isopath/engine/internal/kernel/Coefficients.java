package dev.isopath.engine.internal.kernel;

/** Constants that both forms of the kernels share. The polynomials are minimax fits by tools/coefficients.py. */
final class Coefficients {
    static final long ONE_BITS = 0x3FF0000000000000L;
    static final long SQRT_HALF_BITS = 0x3FE6A09E667F3BCDL;
    static final long MANTISSA = 0xFFFFFFFFFFFFFL;

    /** The bits of 2^52: with an integer n in the mantissa, they are the double 2^52 + n. */
    static final long INTEGER_BITS = 0x4330000000000000L;

    static final double BIASED_INTEGER = 0x1p52 + 1023;

    /** Adding this and taking it away rounds to an integer, which is then in the low bits of the sum. */
    static final double ROUNDER = 0x1.8p52;

    /** Taking this from a number in [1, 2) leaves an odd multiple of 2^-53, strictly inside (0, 1). */
    static final double UNIFORM_OFFSET = 1 - 0x1p-53;

    static final double LOG2_E = 1.4426950408889634;
    static final double LN2 = 0x1.62e42fefa39efp-1;
    static final double LN2_REST = 0x1.abc9e3b39803fp-56;

    // log m = s (2 + q (L0 + L1 q + ...)), with s = (m - 1) / (m + 1), q = s^2 and m in [sqrt 1/2, sqrt 2).
    static final double L0 = 0.6666666666666734;
    static final double L1 = 0.39999999999414404;
    static final double L2 = 0.28571428742438487;
    static final double L3 = 0.22222198568634444;
    static final double L4 = 0.18183564537694144;
    static final double L5 = 0.15314045620296773;
    static final double L6 = 0.1479599526447327;

    // exp r = 1 + r (1 + r (E0 + E1 r + ...)), for |r| up to (log 2) / 2.
    static final double E0 = 0.5000000000000011;
    static final double E1 = 0.16666666666666413;
    static final double E2 = 0.04166666666652996;
    static final double E3 = 0.008333333333493799;
    static final double E4 = 0.0013888888943669087;
    static final double E5 = 0.00019841269508097555;
    static final double E6 = 2.4801493068738195e-05;
    static final double E7 = 2.7557584993769405e-06;
    static final double E8 = 2.7630256123534787e-07;
    static final double E9 = 2.5000496309750884e-08;

    // sin 2 pi t = t (S0 + S1 t^2 + ...), for |t| up to 1/4.
    static final double S0 = 6.283185307179586;
    static final double S1 = -41.341702240399755;
    static final double S2 = 81.60524927607341;
    static final double S3 = -76.70585975279849;
    static final double S4 = 42.05869392378496;
    static final double S5 = -15.094641620500557;
    static final double S6 = 3.819927050301717;
    static final double S7 = -0.7177235784138116;
    static final double S8 = 0.1008563238133713;

    private Coefficients() {}
}
