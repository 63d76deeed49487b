package dev.isopath.pricing.internal.market;

import dev.isopath.engine.internal.model.HestonMotion;
import dev.isopath.pricing.internal.Require;
import dev.isopath.pricing.internal.smile.FitNotes;
import dev.isopath.pricing.internal.smile.HestonFit;
import dev.isopath.pricing.internal.smile.ImpliedSurface;
import dev.isopath.pricing.internal.smile.LocalFit;
import dev.isopath.pricing.internal.smile.Smile;
import dev.isopath.pricing.market.Asset;
import dev.isopath.pricing.market.ModelChoice;
import dev.isopath.pricing.market.Volatility;
import dev.isopath.pricing.terms.InvalidTermException;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;

/**
 * Settles the model of each of a trade's assets, and says what a user should know of it.
 *
 * @param strike the trade's, where it has one in the price of a single asset
 */
record ModelReading(
        Optional<LocalDate> today, Curve rates, double expiry, OptionalDouble strike, Consumer<String> notes) {
    static boolean isHeston(Asset asset) {
        return asset.model() == ModelChoice.HESTON
                || (asset.model() == ModelChoice.AUTO
                        && asset.volatility().isEmpty()
                        && asset.heston().isPresent());
    }

    /** An asset that is still to be observed. */
    Quotes moving(Asset asset) {
        String owner = Quotes.label(asset.name());
        if (isHeston(asset)) return stochastic(asset, owner);
        Volatility volatility = asset.volatility()
                .orElseThrow(() -> new InvalidTermException("volatility", "the market has no volatility for " + owner));
        if (!Smiles.varyByStrike(volatility, today)) {
            return quotes(asset, VolatilityCurve.of(volatility, today, owner), new Dynamics.Lognormal());
        }
        ImpliedSurface surface = Smiles.surface(asset, rates, today);
        FitNotes.setAside(surface, owner).ifPresent(notes);
        List<Smile> smiles = surface.smiles();
        if (asset.model() == ModelChoice.GBM) return atStrike(asset, smiles, owner);
        LocalFit fit = Smiles.fit(asset, smiles);
        FitNotes.moved(fit, owner).ifPresent(notes);
        return quotes(asset, curve(smiles, Smile::atTheMoney), new Dynamics.Local(fit, asset.spot(), 0, 0));
    }

    /** An asset whose volatility no longer matters. */
    Quotes settled(Asset asset) {
        return quotes(asset, VolatilityCurve.flat(0), new Dynamics.Lognormal());
    }

    private Quotes stochastic(Asset asset, String owner) {
        HestonMotion.Parameters parameters = HestonFit.parameters(asset.heston()
                .orElseThrow(() -> new InvalidTermException(
                        "model",
                        "the model is heston, but " + owner + " has no parameters for it: give heston_v0, heston_kappa,"
                                + " heston_theta, heston_xi and heston_rho, or calibrate them")));
        VolatilityCurve likeness = VolatilityCurve.flat(Math.sqrt(parameters.meanVariance(expiry) / expiry));
        return quotes(
                asset,
                likeness,
                parameters.isCertain() ? new Dynamics.Lognormal() : new Dynamics.Stochastic(parameters));
    }

    private Quotes atStrike(Asset asset, List<Smile> smiles, String owner) {
        VolatilityCurve curve = curve(smiles, smile -> smile.volatilityAt(strike.orElse(smile.forward())));
        double used = Math.sqrt(curve.variance().between(0, expiry) / expiry);
        notes.accept("gbm ignores the smile of " + owner + ": it takes the volatility at "
                + (strike.isPresent() ? "strike " + Require.text(strike.getAsDouble()) : "the money") + ", "
                + Require.text(100 * used, 4) + "% to expiry");
        return quotes(asset, curve, new Dynamics.Lognormal());
    }

    private VolatilityCurve curve(List<Smile> smiles, ToDoubleFunction<Smile> volatility) {
        return VolatilityCurve.rising(
                smiles.stream().mapToDouble(Smile::time).toArray(),
                smiles.stream().mapToDouble(volatility).toArray(),
                expiry);
    }

    private Quotes quotes(Asset asset, VolatilityCurve volatility, Dynamics dynamics) {
        Curve yield = Curve.of(asset.dividendYield(), today, "dividend_yield", Quotes.label(asset.name()));
        return new Quotes(
                asset.name(), asset.spot(), yield, volatility, Quotes.dividends(asset, today, expiry), dynamics);
    }
}
