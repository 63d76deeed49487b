package dev.isopath.pricing.internal.book;

import dev.isopath.pricing.internal.market.Smiles;
import dev.isopath.pricing.internal.smile.Smile;
import dev.isopath.pricing.market.Asset;
import dev.isopath.pricing.market.Market;
import dev.isopath.pricing.market.ModelChoice;
import dev.isopath.pricing.market.Volatility;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** Holds a smile's quotes at their strikes through a shock. */
final class StickyStrikes {
    private StickyStrikes() {}

    /** A smile's quote at the money gets today's forward as its strike, or a shock would carry it past the others. */
    static Asset atStrikes(Market market, String name) {
        List<Smile> smiles = smiles(market, name);
        return smiles.isEmpty()
                ? market.asset(name)
                : market.asset(name).withVolatility(Volatility.of(quotes(smiles).toList()));
    }

    /** Where a shock leaves every strike far behind, the nearest one's volatility holds at the money. */
    static Asset reachingTheMoney(Market moved, String name) {
        List<Smile> smiles = smiles(moved, name);
        if (smiles.isEmpty() || smiles.stream().anyMatch(Smile::reachesTheMoney)) return moved.asset(name);
        Stream<Volatility.Quote> added =
                smiles.stream().map(smile -> Volatility.Quote.atTheMoney(smile.expiry(), smile.atTheMoney()));
        return moved.asset(name)
                .withVolatility(
                        Volatility.of(Stream.concat(quotes(smiles), added).toList()));
    }

    /** None for an asset that is not priced from a smile. */
    private static List<Smile> smiles(Market market, String name) {
        Asset asset = market.asset(name);
        boolean smiling = Smiles.model(asset, market.date()) != ModelChoice.HESTON
                && asset.volatility()
                        .filter(quotes -> Smiles.varyByStrike(quotes, market.date()))
                        .isPresent();
        return smiling ? Smiles.of(market, name) : List.of();
    }

    private static Stream<Volatility.Quote> quotes(List<Smile> smiles) {
        return smiles.stream()
                .flatMap(smile -> smile.points().stream()
                        .map(point -> new Volatility.Quote(
                                smile.expiry(), OptionalDouble.of(point.strike()), point.volatility())));
    }
}
