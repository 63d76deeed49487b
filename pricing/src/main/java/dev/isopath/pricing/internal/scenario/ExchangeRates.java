package dev.isopath.pricing.internal.scenario;

import dev.isopath.pricing.market.Market;
import dev.isopath.pricing.risk.Conversion;
import dev.isopath.pricing.terms.InvalidTermException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;

/** How each currency is turned into the one that results are in: by the shortest chain of the market's rates. */
public final class ExchangeRates {
    /** An asset whose price multiplies an amount if the power is 1, and divides it if the power is -1. */
    public record Leg(String asset, int power) {}

    private final Optional<String> target;
    private final Map<String, List<Leg>> chains = new HashMap<>();

    public ExchangeRates(Market market, Optional<Conversion> conversion) {
        target = conversion.map(Conversion::currency);
        if (conversion.isEmpty()) return;
        Map<String, String> rates = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        rates.putAll(conversion.get().foreignCurrencies());
        rates.keySet().retainAll(market.assets().keySet());
        chains.put(target.get(), List.of());
        Deque<String> reached = new ArrayDeque<>(List.of(target.get()));
        while (!reached.isEmpty()) {
            String known = reached.remove();
            rates.forEach((asset, foreign) -> {
                String domestic = market.asset(asset).currency();
                boolean direct = domestic.equals(known);
                String next = direct ? foreign : domestic;
                if (!(direct || foreign.equals(known)) || chains.containsKey(next)) return;
                List<Leg> chain = new ArrayList<>(chain(known));
                chain.add(new Leg(asset, direct ? 1 : -1));
                chains.put(next, chain);
                reached.add(next);
            });
        }
    }

    /** The currency of the results, if they have one. */
    public Optional<String> target() {
        return target;
    }

    /** The currency in which amounts of another are reported. */
    public String reported(String currency) {
        return target.orElse(currency);
    }

    /** Empty where nothing is to be converted. A currency that no rate reaches is refused. */
    public List<Leg> chain(String currency) {
        List<Leg> chain = target.isEmpty() ? List.of() : chains.get(currency);
        if (chain != null) return chain;
        throw new InvalidTermException(
                "currency",
                currency.isEmpty()
                        ? "an amount with no currency cannot be converted to " + target.get() + ": give its currency"
                        : "the market has no exchange rate from " + currency + " to " + target.get() + ": add an asset "
                                + currency + target.get() + " in " + target.get());
    }

    /** What one unit of a currency is worth, given each asset's price. */
    public double worth(String currency, ToDoubleFunction<String> prices) {
        double worth = 1;
        for (Leg leg : chain(currency)) {
            double price = prices.applyAsDouble(leg.asset());
            worth = leg.power() > 0 ? worth * price : worth / price;
        }
        return worth;
    }
}
