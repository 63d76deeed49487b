package dev.isopath.api.internal.book;

import dev.isopath.api.Problem;
import dev.isopath.pricing.Trade;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * All that was read from one row.
 *
 * @param assets the members in the row's order, and then any other asset that the barrier monitors
 * @param marketSources the market's file for each term that came from one
 */
public record ParsedRow(
        String id,
        OptionalDouble quantity,
        Optional<String> currency,
        String nettingSet,
        List<String> assets,
        String remark,
        boolean inMarket,
        Map<String, String> marketSources,
        Optional<Trade> trade,
        List<Problem> problems) {}
