package dev.isopath.pricing.internal.smile;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The local volatility that best gives one asset's quotes, fitted expiry by expiry when it is first needed. */
public final class LocalFit {
    /** A quote that the surface misses by more than a twentieth of a volatility point counts as moved. */
    private static final double MOVED = 5e-4;
    /** The shifts whose fits give the surface's slopes, as a fraction of the scale of each. */
    private static final double PROBE = 0.01;

    /** The slices, and the volatility that they give each quote, by expiry and strike. */
    private record Result(List<SliceFit.Fitted> fitted, List<double[]> volatilities) {
        List<Slice> slices() {
            return fitted.stream().map(SliceFit.Fitted::slice).toList();
        }
    }

    /** The fits either side of the quotes. */
    private record Slope(double probe, List<Slice> up, List<Slice> down) {
        Slice move(int index, Slice slice, double shift) {
            return slice.plus(shift / (2 * probe), up.get(index), down.get(index));
        }
    }

    private final List<Smile> smiles;
    private final ForwardEquation equation;
    private final List<SliceFit> fits = new ArrayList<>();
    private final double lastDeviation;
    private final double lowestVolatility;
    private @Nullable Result result;
    private @Nullable Slope inVolatility;
    private @Nullable Slope inRate;

    LocalFit(List<Smile> smiles) {
        this.smiles = smiles;
        double narrowest = Double.POSITIVE_INFINITY;
        double widest = 0;
        double lowest = Double.POSITIVE_INFINITY;
        for (Smile smile : smiles) {
            narrowest = Math.min(narrowest, smile.atTheMoney() * Math.sqrt(smile.time()));
            for (Smile.Point point : smile.points()) {
                widest = Math.max(widest, point.volatility() * Math.sqrt(smile.time()));
                lowest = Math.min(lowest, point.volatility());
            }
        }
        lowestVolatility = lowest;
        equation = new ForwardEquation(narrowest, widest);
        Smile last = smiles.get(smiles.size() - 1);
        lastDeviation = last.atTheMoney() * Math.sqrt(last.time());
        for (int i = 0; i < smiles.size(); i++) fits.add(new SliceFit(equation, before(smiles, i), smiles.get(i)));
    }

    public List<Smile> smiles() {
        return smiles;
    }

    /** The implied volatility that the surface gives each quote, by expiry and strike. */
    public List<double[]> volatilities() {
        return result().volatilities;
    }

    /** Whether the surface misses a quote that has any value to speak of. */
    public static boolean isMoved(Smile smile, int quote, double fitted) {
        return Math.abs(fitted - smile.volatility(quote)) > MOVED && !isFar(smile, quote);
    }

    /** Whether a quote has too little value for the surface to be held to it. */
    public static boolean isFar(Smile smile, int quote) {
        return smile.distance(quote) > SliceFit.WING;
    }

    /**
     * The surface for quotes moved by a small amount, and for the same quotes under slightly different rates. It moves
     * along slopes that are found once, so that a trade's bumps cost no fit.
     */
    public LocalSurface surface(double volatilityShift, double rateShift) {
        List<Slice> slices = new ArrayList<>(result().slices());
        for (int i = 0; i < slices.size(); i++) {
            if (volatilityShift != 0) slices.set(i, inVolatility().move(i, slices.get(i), volatilityShift));
            if (rateShift != 0) slices.set(i, inRate().move(i, slices.get(i), rateShift));
        }
        return new LocalSurface(smiles.stream().mapToDouble(Smile::time).toArray(), slices, lastDeviation);
    }

    private synchronized Result result() {
        if (result == null) result = fit(smiles, List.of());
        return result;
    }

    private synchronized Slope inVolatility() {
        double probe = PROBE * lowestVolatility;
        if (inVolatility == null) inVolatility = new Slope(probe, refit(probe, 0), refit(-probe, 0));
        return inVolatility;
    }

    private synchronized Slope inRate() {
        double probe = PROBE * lastDeviation / smiles.get(smiles.size() - 1).duration();
        if (inRate == null) inRate = new Slope(probe, refit(0, probe), refit(0, -probe));
        return inRate;
    }

    private List<Slice> refit(double volatility, double rate) {
        return fit(smiles.stream().map(smile -> smile.shifted(volatility, rate)).toList(), result().fitted)
                .slices();
    }

    /** Starts from some slices, if there are any. */
    private Result fit(List<Smile> quotes, List<SliceFit.Fitted> guesses) {
        Result found = new Result(new ArrayList<>(), new ArrayList<>());
        double[] values = equation.today();
        double time = 0;
        for (int i = 0; i < quotes.size(); i++) {
            Smile smile = quotes.get(i);
            SliceFit.Fitted fitted = guesses.isEmpty()
                    ? fits.get(i).fit(smile, values, before(found.slices(), i))
                    : fits.get(i).refit(smile, values, guesses.get(i));
            values = equation.advance(values, fitted.slice(), time, smile.time());
            time = smile.time();
            found.fitted.add(fitted);
            found.volatilities.add(implied(smile, values));
        }
        return found;
    }

    private double[] implied(Smile smile, double[] values) {
        return IntStream.range(0, smile.size())
                .mapToDouble(smile::moneyness)
                .map(k -> TimeValue.deviation(k, equation.at(values, k)) / Math.sqrt(smile.time()))
                .toArray();
    }

    private static <T> Optional<T> before(List<T> list, int index) {
        return index == 0 ? Optional.empty() : Optional.of(list.get(index - 1));
    }
}
