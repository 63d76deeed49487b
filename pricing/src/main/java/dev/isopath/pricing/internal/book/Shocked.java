package dev.isopath.pricing.internal.book;

import dev.isopath.pricing.internal.Require;
import dev.isopath.pricing.market.Asset;
import dev.isopath.pricing.market.Heston;
import dev.isopath.pricing.market.Market;
import dev.isopath.pricing.market.RateCurve;
import dev.isopath.pricing.market.Volatility;
import dev.isopath.pricing.risk.Shock;
import dev.isopath.pricing.terms.Time;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Applies a shock to a trade's own market, so that whatever the trade overrides moves too. */
final class Shocked {
    private Shocked() {}

    /** The market of just some assets, after a shock; empty if it moves none of them. */
    static Optional<Market> market(Market market, List<String> names, Shock shock) {
        if (names.stream().allMatch(name -> shock.moveOf(name).equals(Shock.Move.NONE))) return Optional.empty();
        Map<String, Asset> assets = new HashMap<>();
        for (String name : names)
            assets.put(name, asset(StickyStrikes.atStrikes(market, name), shock.moveOf(name), market.date()));
        List<Double> shifts = names.stream()
                .map(name -> shock.moveOf(name).rate())
                .filter(shift -> shift != 0)
                .distinct()
                .toList();
        Require.that(
                shifts.size() <= 1,
                "rate",
                "the trade has one curve, but its underlyings have different rate shocks: give them the same");
        Map<String, RateCurve> rates = new HashMap<>(market.rates());
        if (!shifts.isEmpty()) rates.replaceAll((currency, curve) -> shifted(curve, shifts.get(0), market.date()));
        Market moved = new Market(market.date(), assets, rates, market.correlations());
        assets.replaceAll((name, asset) -> StickyStrikes.reachingTheMoney(moved, name));
        return Optional.of(new Market(market.date(), assets, rates, market.correlations()));
    }

    private static Asset asset(Asset asset, Shock.Move move, Optional<LocalDate> today) {
        Asset moved = asset.withSpot(asset.spot() * (1 + move.spot()));
        if (move.dividendYield() != 0) {
            moved = moved.withDividendYield(shifted(asset.dividendYield(), move.dividendYield(), today));
        }
        double shift = move.volatility();
        if (shift == 0) return moved;
        if (asset.volatility().isPresent())
            moved = moved.withVolatility(shifted(asset.volatility().get(), shift));
        if (asset.heston().isEmpty()) return moved;
        Heston old = asset.heston().get();
        return moved.withHeston(new Heston(
                shiftedVariance(old.v0(), shift),
                old.kappa(),
                shiftedVariance(old.theta(), shift),
                old.xi(),
                old.rho()));
    }

    private static Volatility shifted(Volatility volatility, double shift) {
        if (volatility instanceof Volatility.Flat flat) return Volatility.flat(shifted(flat.volatility(), shift));
        return Volatility.of(((Volatility.Quoted) volatility)
                .quotes().stream()
                        .map(quote -> new Volatility.Quote(
                                quote.expiry(), quote.strike(), shifted(quote.volatility(), shift)))
                        .toList());
    }

    private static double shiftedVariance(double variance, double shift) {
        double volatility = shifted(Math.sqrt(variance), shift);
        return volatility * volatility;
    }

    private static double shifted(double volatility, double shift) {
        Require.that(
                volatility + shift >= 0,
                "volatility",
                "the shock takes a volatility of " + Require.text(volatility, 6) + " below 0: make it smaller");
        return volatility + shift;
    }

    private static RateCurve shifted(RateCurve curve, double shift, Optional<LocalDate> today) {
        if (curve instanceof RateCurve.Flat flat) return RateCurve.flat(flat.rate() + shift);
        return RateCurve.of(((RateCurve.Pillars) curve)
                .pillars().stream().map(pillar -> shifted(pillar, shift, today)).toList());
    }

    private static RateCurve.Pillar shifted(RateCurve.Pillar pillar, double shift, Optional<LocalDate> today) {
        Time maturity = pillar.maturity();
        if (pillar instanceof RateCurve.ZeroRate zero) return new RateCurve.ZeroRate(maturity, zero.rate() + shift);
        double factor = ((RateCurve.DiscountFactor) pillar).factor();
        return new RateCurve.DiscountFactor(maturity, factor * StrictMath.exp(-shift * maturity.yearsFrom(today)));
    }
}
