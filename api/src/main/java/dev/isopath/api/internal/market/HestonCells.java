package dev.isopath.api.internal.market;

import static dev.isopath.api.internal.market.MarketColumns.HESTON_KAPPA;
import static dev.isopath.api.internal.market.MarketColumns.HESTON_RHO;
import static dev.isopath.api.internal.market.MarketColumns.HESTON_THETA;
import static dev.isopath.api.internal.market.MarketColumns.HESTON_V0;
import static dev.isopath.api.internal.market.MarketColumns.HESTON_XI;

import dev.isopath.api.internal.table.InputColumn;
import dev.isopath.api.internal.table.NumberKind;
import dev.isopath.api.internal.table.Row;
import dev.isopath.pricing.market.Heston;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** Reads Heston's parameters, which a row of the assets or of a book may give. */
public final class HestonCells {
    public static final List<InputColumn> COLUMNS =
            List.of(HESTON_V0, HESTON_KAPPA, HESTON_THETA, HESTON_XI, HESTON_RHO);

    private static final List<Double> HIGHEST =
            List.of(Heston.HIGHEST_VARIANCE, Heston.HIGHEST_KAPPA, Heston.HIGHEST_VARIANCE, Heston.HIGHEST_XI);

    private HestonCells() {}

    /** The sound cells of a row. The others are recorded as its faults. */
    public static Map<InputColumn, Double> read(Row row) {
        Map<InputColumn, Double> numbers = new HashMap<>();
        for (int i = 0; i < HIGHEST.size(); i++) {
            InputColumn column = COLUMNS.get(i);
            double highest = HIGHEST.get(i);
            row.number(column, NumberKind.RATIO).ifPresent(value -> {
                if (value >= 0 && value <= highest) numbers.put(column, value);
                else row.refuse(column, "must be between 0 and " + (int) highest + hint(column));
            });
        }
        row.number(HESTON_RHO, NumberKind.CORRELATION)
                .ifPresent(rho -> numbers.put(HESTON_RHO, Math.max(-1, Math.min(1, rho))));
        return numbers;
    }

    private static String hint(InputColumn column) {
        boolean variance = column.equals(HESTON_V0) || column.equals(HESTON_THETA);
        return variance ? ": it is a variance, so write 0.04 for a volatility of 20%" : "";
    }

    public static Heston of(ToDoubleFunction<InputColumn> cell) {
        double[] values = COLUMNS.stream().mapToDouble(cell).toArray();
        return new Heston(values[0], values[1], values[2], values[3], values[4]);
    }
}
