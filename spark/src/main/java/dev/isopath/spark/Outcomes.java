package dev.isopath.spark;

import dev.isopath.api.internal.batch.Json;
import dev.isopath.pricing.Failure;
import dev.isopath.pricing.Outcome;
import dev.isopath.pricing.Valuation;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The outcomes of trades by their rows' numbers, in a serializable form. */
final class Outcomes implements Serializable {
    private static final long serialVersionUID = 1L;

    private final Map<Integer, String> valuations = new HashMap<>();
    private final Map<Integer, String> failures = new HashMap<>();

    void put(int row, Outcome outcome) {
        if (outcome instanceof Valuation valuation) valuations.put(row, Json.write(valuation));
        else failures.put(row, Json.write((Failure) outcome));
    }

    void addAll(Outcomes others) {
        valuations.putAll(others.valuations);
        failures.putAll(others.failures);
    }

    int size() {
        return valuations.size() + failures.size();
    }

    Optional<Outcome> of(int row) {
        return Optional.ofNullable(valuations.get(row))
                .<Outcome>map(json -> Json.read(json, Valuation.class))
                .or(() -> Optional.ofNullable(failures.get(row)).map(json -> Json.read(json, Failure.class)));
    }
}
