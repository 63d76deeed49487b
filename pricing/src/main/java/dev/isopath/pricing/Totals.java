package dev.isopath.pricing;

import dev.isopath.pricing.market.Asset;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Adds up a book by currency as its results arrive. The sums are exact, so their order does not move a bit. */
public final class Totals {
    private final Map<String, Sum> sums = new TreeMap<>();
    private long failedInAnyCurrency;

    /** The totals of a book and its outcomes, which are in the same order. */
    public static List<Total> of(List<Trade> book, List<Outcome> outcomes) {
        Totals totals = new Totals();
        for (int i = 0; i < book.size(); i++) totals.add(book.get(i), outcomes.get(i));
        return totals.byCurrency();
    }

    public void add(Trade trade, Outcome outcome) {
        if (outcome instanceof Valuation valuation) {
            sums.computeIfAbsent(valuation.currency(), currency -> new Sum()).add(trade.quantity(), valuation);
            return;
        }
        List<String> currencies = trade.market().assets().values().stream()
                .map(Asset::currency)
                .distinct()
                .limit(2)
                .toList();
        addFailure(currencies.size() == 1 ? Optional.of(currencies.get(0)) : Optional.empty());
    }

    /** Counts a trade that has no value. If its currency is not known, every total is incomplete. */
    public void addFailure(Optional<String> currency) {
        if (currency.isPresent()) sums.computeIfAbsent(currency.get(), unseen -> new Sum()).failed++;
        else failedInAnyCurrency++;
    }

    /** One total a currency, in alphabetical order. */
    public List<Total> byCurrency() {
        List<Total> totals = new ArrayList<>();
        sums.forEach((currency, sum) -> totals.add(new Total(
                currency,
                sum.value.doubleValue(),
                sum.standardError(),
                sum.trades,
                sum.unresolved,
                sum.failed + failedInAnyCurrency)));
        return List.copyOf(totals);
    }

    private static final class Sum {
        private final List<BigDecimal> replicates = new ArrayList<>();
        private BigDecimal value = BigDecimal.ZERO;
        private BigDecimal bias = BigDecimal.ZERO;
        private long trades;
        private long unresolved;
        private long failed;

        void add(double quantity, Valuation valuation) {
            trades++;
            if (valuation.status() == Status.UNRESOLVED) unresolved++;
            value = value.add(product(quantity, valuation.price()));
            bias = bias.add(product(Math.abs(quantity), valuation.noise().bias()));
            List<Double> shares = valuation.noise().replicates();
            for (int r = 0; r < shares.size(); r++) {
                if (r == replicates.size()) replicates.add(BigDecimal.ZERO);
                replicates.set(r, replicates.get(r).add(product(quantity, shares.get(r))));
            }
        }

        double standardError() {
            double error = bias.doubleValue();
            for (BigDecimal share : replicates) error = StrictMath.hypot(error, share.doubleValue());
            return error;
        }

        private static BigDecimal product(double quantity, double amount) {
            return new BigDecimal(quantity).multiply(new BigDecimal(amount));
        }
    }
}
