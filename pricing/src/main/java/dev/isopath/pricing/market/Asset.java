package dev.isopath.pricing.market;

import dev.isopath.pricing.internal.Require;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * One underlying and its market data. For an exchange rate, the currency is the one that it is quoted in and the
 * dividend yield is the foreign currency's curve.
 *
 * @param currency names the market's curve that discounts it; empty where the market has just one, unnamed
 * @param volatility empty where it is not known, which fails only the trades that need it
 * @param fixings published closes by date; today's counts as published if it is here
 * @param drift the real-world growth rate of the expected price, a year and continuously compounded; no price uses it
 * @param heston used where the model is Heston's
 * @param model how its price moves
 */
public record Asset(
        String name,
        String currency,
        double spot,
        Optional<Volatility> volatility,
        RateCurve dividendYield,
        List<Dividend> dividends,
        Fixings fixings,
        OptionalDouble drift,
        Optional<Heston> heston,
        ModelChoice model) {
    public Asset {
        drift.ifPresent(rate -> Require.rate("drift", rate));
        Require.positive("spot", spot);
        dividends = List.copyOf(dividends);
    }

    /** An asset with a flat volatility, and no dividend or history. */
    public static Asset of(String name, String currency, double spot, double volatility) {
        return of(name, currency, spot).withVolatility(Volatility.flat(volatility));
    }

    /** An asset with only a spot so far. */
    public static Asset of(String name, String currency, double spot) {
        return new Asset(
                name,
                currency,
                spot,
                Optional.empty(),
                RateCurve.ZERO,
                List.of(),
                Fixings.NONE,
                OptionalDouble.empty(),
                Optional.empty(),
                ModelChoice.AUTO);
    }

    public Asset withCurrency(String currency) {
        return new Asset(name, currency, spot, volatility, dividendYield, dividends, fixings, drift, heston, model);
    }

    public Asset withSpot(double spot) {
        return new Asset(name, currency, spot, volatility, dividendYield, dividends, fixings, drift, heston, model);
    }

    public Asset withVolatility(Volatility volatility) {
        return new Asset(
                name, currency, spot, Optional.of(volatility), dividendYield, dividends, fixings, drift, heston, model);
    }

    public Asset withDividendYield(RateCurve dividendYield) {
        return new Asset(name, currency, spot, volatility, dividendYield, dividends, fixings, drift, heston, model);
    }

    public Asset withDividends(List<Dividend> dividends) {
        return new Asset(name, currency, spot, volatility, dividendYield, dividends, fixings, drift, heston, model);
    }

    public Asset withFixings(Fixings fixings) {
        return new Asset(name, currency, spot, volatility, dividendYield, dividends, fixings, drift, heston, model);
    }

    public Asset withDrift(double drift) {
        return new Asset(
                name,
                currency,
                spot,
                volatility,
                dividendYield,
                dividends,
                fixings,
                OptionalDouble.of(drift),
                heston,
                model);
    }

    public Asset withHeston(Heston heston) {
        return new Asset(
                name, currency, spot, volatility, dividendYield, dividends, fixings, drift, Optional.of(heston), model);
    }

    public Asset withModel(ModelChoice model) {
        return new Asset(name, currency, spot, volatility, dividendYield, dividends, fixings, drift, heston, model);
    }
}
