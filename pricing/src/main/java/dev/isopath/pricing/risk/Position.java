package dev.isopath.pricing.risk;

import dev.isopath.pricing.Trade;
import java.util.List;
import java.util.Optional;

/**
 * A row of a book: a trade, or the place of one that could not be read, so that its totals are marked incomplete.
 *
 * @param nettingSet empty for a trade that is netted with no other
 * @param currency where it is known without valuing the trade
 * @param source where the row came from, to start the message of a failure; may be empty
 * @param remark added to the row's message; for a row with no trade, all of it
 */
public record Position(
        String id, Optional<Trade> trade, String nettingSet, Optional<String> currency, String source, String remark) {
    /** The trade's own market may override the scenarios' spot, volatility or rates. Its spot moves in proportion. */
    public static Position of(Trade trade) {
        return new Position(trade.id(), Optional.of(trade), "", trade.market().soleCurrency(), "", "");
    }

    public static List<Position> of(List<Trade> book) {
        return book.stream().map(Position::of).toList();
    }

    public Position in(String nettingSet) {
        return new Position(id, trade, nettingSet, currency, source, remark);
    }
}
