package dev.isopath.engine.internal.kernel;

import static dev.isopath.engine.internal.kernel.Coefficients.INTEGER_BITS;
import static dev.isopath.engine.internal.kernel.Coefficients.MANTISSA;
import static dev.isopath.engine.internal.kernel.Coefficients.ONE_BITS;
import static dev.isopath.engine.internal.kernel.Coefficients.SQRT_HALF_BITS;
import static dev.isopath.engine.internal.kernel.Rows.LANES;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.LongBuffer;

/**
 * Moves rows between longs and doubles, bit for bit, by bulk copies through two views of the same bytes. C2 leaves a
 * loop of {@code longBitsToDouble} scalar. It does vectorise one over a buffer, if that touches no array.
 */
final class RawBits {
    private final ByteBuffer bytes = ByteBuffer.allocate(2 * LANES * Long.BYTES).order(ByteOrder.nativeOrder());
    private final LongBuffer longs = bytes.asLongBuffer();
    private final DoubleBuffer doubles = bytes.asDoubleBuffer();

    void toDoubles(long[] bits, double[] out) {
        longs.put(0, bits, 0, LANES);
        doubles.get(0, out, 0, LANES);
    }

    /** x = m 2^e with m in [sqrt 1/2, sqrt 2). The exponent is left as e + BIASED_INTEGER. */
    void split(double[] x, double[] exponent, double[] mantissa) {
        doubles.put(0, x, 0, LANES);
        split(longs);
        doubles.get(0, mantissa, 0, LANES);
        doubles.get(LANES, exponent, 0, LANES);
    }

    private static void split(LongBuffer bits) {
        for (int p = 0; p < LANES; p++) {
            long shifted = bits.get(p) + (ONE_BITS - SQRT_HALF_BITS);
            bits.put(LANES + p, (shifted >>> 52) | INTEGER_BITS);
            bits.put(p, (shifted & MANTISSA) + SQRT_HALF_BITS);
        }
    }
}
