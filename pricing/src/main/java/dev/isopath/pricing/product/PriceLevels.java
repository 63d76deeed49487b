package dev.isopath.pricing.product;

import dev.isopath.pricing.internal.Require;
import dev.isopath.pricing.payoff.Underlying;

/** The rule that strikes and barriers share: only a spread's price can be 0 or less. */
final class PriceLevels {
    private PriceLevels() {}

    static void requireStrike(Underlying underlying, double strike) {
        if (isSpread(underlying)) Require.finite("strike", strike);
        else Require.notNegative("strike", strike);
    }

    static void requirePrice(String term, Underlying underlying, double price) {
        if (isSpread(underlying)) Require.finite(term, price);
        else Require.positive(term, price);
    }

    static boolean isSpread(Underlying underlying) {
        return underlying.kind() == Underlying.Kind.SUM
                && underlying.members().stream().anyMatch(member -> member.weight() < 0);
    }
}
