package dev.isopath.pricing.calibration;

import dev.isopath.pricing.internal.market.AssetModel;
import dev.isopath.pricing.internal.market.Curve;
import dev.isopath.pricing.internal.market.ForwardCurve;
import dev.isopath.pricing.internal.smile.TimeValue;
import dev.isopath.pricing.market.Asset;
import dev.isopath.pricing.market.Market;
import dev.isopath.pricing.product.OptionType;
import dev.isopath.pricing.terms.Time;
import java.util.OptionalDouble;

/**
 * Black's formula inverted, for the European options of one expiry.
 *
 * @param years to the expiry
 * @param discount today's value of 1 paid at the expiry
 */
public record ImpliedVolatility(double years, double forward, double discount) {
    /** On the forward that a market gives an underlying, which needs no volatility there. */
    public static ImpliedVolatility at(Market market, String underlying, Time expiry) {
        double years = expiry.yearsFrom(market.date());
        Asset asset = market.asset(underlying);
        Curve rates = Curve.ofCurrency(market, asset.currency());
        ForwardCurve forwards = ForwardCurve.of(asset, market.date(), rates, 0, false);
        forwards.requirePositive(years, AssetModel.label(underlying));
        return new ImpliedVolatility(years, forwards.forward(years), StrictMath.exp(-rates.between(0, years)));
    }

    /** The volatility that gives an option's price. Empty if none does. */
    public OptionalDouble of(OptionType type, double strike, double price) {
        double timeValue = price / discount - Math.max(type.sign() * (forward - strike), 0);
        if (!(timeValue > 0 && timeValue < Math.min(forward, strike))) return OptionalDouble.empty();
        return OptionalDouble.of(
                TimeValue.standardDeviation(StrictMath.log(strike / forward), timeValue / forward) / Math.sqrt(years));
    }
}
