package dev.isopath.pricing.internal.smile;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The local volatility that best gives one asset's smiles, fitted expiry by expiry. It is immutable, and a function of
 * the smiles alone.
 */
public final class LocalFit {
    /** A quote that the surface misses by more than a twentieth of a volatility point counts as moved. */
    private static final double MOVED = 5e-4;
    /** The shifts that give the surface's derivatives, as a fraction of the scale of each. */
    private static final double BUMP = 0.001;

    /** The slices for a bump each way. */
    private record CentralDifference(double bump, List<Slice> up, List<Slice> down) {
        Slice move(int index, Slice slice, double shift) {
            return shift == 0 ? slice : slice.plus(shift / (2 * bump), up.get(index), down.get(index));
        }
    }

    private final List<Smile> smiles;
    private final ForwardEquation equation;
    private final List<Slice> slices = new ArrayList<>();
    private final List<double[]> volatilities = new ArrayList<>();
    private final double lastStandardDeviation;
    private final CentralDifference inVolatility;
    private final CentralDifference inRate;

    /** Takes the smiles of an {@link ImpliedSurface}. */
    public LocalFit(List<Smile> smiles) {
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
        equation = new ForwardEquation(narrowest, widest);
        List<SliceFit.Linearisation> linear = new ArrayList<>();
        Optional<SliceFit> before = Optional.empty();
        double[] values = equation.today();
        for (Smile smile : smiles) {
            SliceFit fit = new SliceFit(equation, before, values, smile);
            values = advance(values, fit.slice(), slices.size());
            slices.add(fit.slice());
            volatilities.add(implied(smile, values));
            linear.add(fit.linearise());
            before = Optional.of(fit);
        }
        Smile last = smiles.get(smiles.size() - 1);
        lastStandardDeviation = last.atTheMoney() * Math.sqrt(last.time());
        double volatility = BUMP * lowest;
        double rate = BUMP * lastStandardDeviation / last.duration();
        inVolatility =
                new CentralDifference(volatility, shifted(linear, volatility, 0), shifted(linear, -volatility, 0));
        inRate = new CentralDifference(rate, shifted(linear, 0, rate), shifted(linear, 0, -rate));
    }

    public List<Smile> smiles() {
        return smiles;
    }

    /** The implied volatility that the surface gives each point of the smiles, by expiry and strike. */
    public List<double[]> volatilities() {
        return volatilities;
    }

    /** The implied volatility that the surface gives each point of any smile. */
    public double[] volatilities(Smile smile) {
        int after = 0;
        double[] values = equation.today();
        for (; after < smiles.size() && smiles.get(after).time() <= smile.time(); after++) {
            values = advance(values, slices.get(after), after);
        }
        double from = after == 0 ? 0 : smiles.get(after - 1).time();
        if (from < smile.time()) values = equation.advance(values, surface(0, 0).slice(after), from, smile.time());
        return implied(smile, values);
    }

    /** Whether the surface misses a quote that has any value to speak of. */
    public static boolean isMoved(Smile smile, int quote, double fitted) {
        return Math.abs(fitted - smile.volatility(quote)) > MOVED
                && !isFar(smile, quote)
                && !smile.points().get(quote).interpolated();
    }

    /** Whether a quote has too little value for the surface to be held to it. */
    public static boolean isFar(Smile smile, int quote) {
        return smile.distance(quote) > SliceFit.WING;
    }

    /** The surface, to first order, for a small shift of all the quotes, and of the rates under the same quotes. */
    public LocalSurface surface(double volatilityShift, double rateShift) {
        List<Slice> moved = IntStream.range(0, slices.size())
                .mapToObj(i -> inRate.move(i, inVolatility.move(i, slices.get(i), volatilityShift), rateShift))
                .toList();
        return new LocalSurface(smiles.stream().mapToDouble(Smile::time).toArray(), moved, lastStandardDeviation);
    }

    private List<Slice> shifted(List<SliceFit.Linearisation> linear, double volatility, double rate) {
        List<Slice> shifted = new ArrayList<>();
        double[] values = equation.today();
        for (int i = 0; i < smiles.size(); i++) {
            shifted.add(linear.get(i).slice(smiles.get(i).shifted(volatility, rate), values));
            values = advance(values, shifted.get(i), i);
        }
        return shifted;
    }

    private double[] advance(double[] values, Slice slice, int expiry) {
        double from = expiry == 0 ? 0 : smiles.get(expiry - 1).time();
        return equation.advance(values, slice, from, smiles.get(expiry).time());
    }

    private double[] implied(Smile smile, double[] values) {
        return IntStream.range(0, smile.size())
                .mapToDouble(smile::moneyness)
                .map(k -> TimeValue.standardDeviation(k, equation.at(values, k)) / Math.sqrt(smile.time()))
                .toArray();
    }
}
