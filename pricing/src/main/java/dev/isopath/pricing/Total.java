package dev.isopath.pricing;

/**
 * The value of a book's trades in one currency.
 *
 * @param standardError allows for trades that share their shocks
 * @param trades how many are in the value
 * @param unresolved how many of those are {@link Status#UNRESOLVED}
 * @param failed how many are missing from it, counting those whose currency is not known
 */
public record Total(String currency, double value, double standardError, long trades, long unresolved, long failed) {
    public boolean complete() {
        return failed == 0;
    }
}
