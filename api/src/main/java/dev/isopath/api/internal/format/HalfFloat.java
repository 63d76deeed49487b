package dev.isopath.api.internal.format;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import org.apache.arrow.memory.util.Float16;

/** Reads 16-bit floating-point numbers. */
public final class HalfFloat {
    private HalfFloat() {}

    /** The shortest decimal that rounds to these bits, as for wider floats: 0.2, and not 0.19995117. */
    public static Number decimal(short bits) {
        float value = Float16.toFloat(bits);
        if (!Float.isFinite(value) || value == 0) return value;
        BigDecimal exact = new BigDecimal(value);
        for (int digits = 1; digits < exact.precision(); digits++) {
            BigDecimal rounded = exact.round(new MathContext(digits, RoundingMode.HALF_EVEN));
            if (Float16.toFloat16(rounded.floatValue()) == bits) return rounded;
        }
        return exact;
    }
}
