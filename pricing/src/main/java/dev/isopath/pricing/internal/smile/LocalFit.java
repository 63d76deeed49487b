package dev.isopath.pricing.internal.smile;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * The local volatility that best gives one asset's smiles, fitted expiry by expiry. It is the volatility of the
 * price less its cash dividends to come, and a function of the smiles alone.
 */
public final class LocalFit {
    /** A quote that the surface misses by more than a twentieth of a volatility point counts as moved. */
    private static final double MOVED = 5e-4;

    private final List<Smile> smiles;
    private final ForwardEquation equation;
    private final List<Slice> slices = new ArrayList<>();
    private final List<double[]> volatilities = new ArrayList<>();
    private final double lastStandardDeviation;
    private final List<SliceFit.Linearisation> linear = new ArrayList<>();
    private final Map<List<Smile>, List<Slice>> nearby = new ConcurrentHashMap<>();
    private final LocalSurface surface;

    /** Takes the smiles of an {@link ImpliedSurface}. */
    public LocalFit(List<Smile> smiles) {
        this.smiles = smiles;
        double narrowest = Double.POSITIVE_INFINITY;
        double widest = 0;
        List<Smile> lessCash = smiles.stream().map(Smile::lessCash).toList();
        for (Smile smile : lessCash) {
            narrowest = Math.min(narrowest, smile.atTheMoney() * Math.sqrt(smile.time()));
            for (Smile.Point point : smile.points()) {
                widest = Math.max(widest, point.volatility() * Math.sqrt(smile.time()));
            }
        }
        equation = new ForwardEquation(narrowest, widest);
        Optional<SliceFit> before = Optional.empty();
        double[] values = equation.today();
        for (Smile smile : smiles) {
            SliceFit fit = new SliceFit(equation, before, values, lessCash.get(slices.size()));
            values = advance(values, fit.slice(), slices.size());
            slices.add(fit.slice());
            volatilities.add(implied(smile, values));
            linear.add(fit.linearise());
            before = Optional.of(fit);
        }
        Smile last = lessCash.get(smiles.size() - 1);
        lastStandardDeviation = last.atTheMoney() * Math.sqrt(last.time());
        surface = surface(slices);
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
        if (from < smile.time()) values = equation.advance(values, surface.slice(after), from, smile.time());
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

    public LocalSurface surface() {
        return surface;
    }

    /** The surface, to first order, at a multiple of the way to some slightly shifted smiles. Those the other way give the slope. */
    public LocalSurface surfaceBetween(List<Smile> down, List<Smile> up, double multiple) {
        List<Slice> below = nearby.computeIfAbsent(down, this::refit);
        List<Slice> above = nearby.computeIfAbsent(up, this::refit);
        return surface(IntStream.range(0, slices.size())
                .mapToObj(i -> slices.get(i).plus(multiple / 2, above.get(i), below.get(i)))
                .toList());
    }

    private LocalSurface surface(List<Slice> of) {
        return new LocalSurface(smiles.stream().mapToDouble(Smile::time).toArray(), of, lastStandardDeviation);
    }

    private List<Slice> refit(List<Smile> shifted) {
        List<Slice> found = new ArrayList<>();
        double[] values = equation.today();
        for (int i = 0; i < smiles.size(); i++) {
            found.add(linear.get(i).slice(shifted.get(i).lessCash(), values));
            values = advance(values, found.get(i), i);
        }
        return found;
    }

    private double[] advance(double[] values, Slice slice, int expiry) {
        double from = expiry == 0 ? 0 : smiles.get(expiry - 1).time();
        return equation.advance(values, slice, from, smiles.get(expiry).time());
    }

    private double[] implied(Smile smile, double[] values) {
        double level = smile.forward() - smile.cash();
        return IntStream.range(0, smile.size())
                .mapToDouble(quote -> {
                    double k = StrictMath.log((smile.points().get(quote).strike() - smile.cash()) / level);
                    double value = level / smile.forward() * equation.at(values, k);
                    return TimeValue.standardDeviation(smile.moneyness(quote), value) / Math.sqrt(smile.time());
                })
                .toArray();
    }
}
