package dev.isopath.pricing.internal.smile;

import java.util.AbstractList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;

/**
 * An unmodifiable list of quotes that keeps the surfaces last fitted to them. The trades of a book share their market's
 * quotes, and so its fit, which lives just as long as the market does.
 */
public final class FittedList<T> extends AbstractList<T> implements RandomAccess {
    /** Rows that override a spot or a rate have forwards, and so fits, of their own. */
    private static final int FITS_KEPT = 32;

    private final List<T> quotes;
    private final Map<List<Smile>, ImpliedSurface> surfaces = new LinkedHashMap<>(4, 0.75f, true);
    private final Map<List<Smile>, LocalFit> fits = new LinkedHashMap<>(4, 0.75f, true);

    private FittedList(List<T> quotes) {
        this.quotes = List.copyOf(quotes);
    }

    public static <T> FittedList<T> of(List<T> quotes) {
        return quotes instanceof FittedList<T> fitted ? fitted : new FittedList<>(quotes);
    }

    /** These quotes without their outliers, as they stand against some forwards. */
    public synchronized ImpliedSurface screen(List<Smile> smiles) {
        ImpliedSurface surface = surfaces.computeIfAbsent(smiles, ImpliedSurface::of);
        if (surfaces.size() > FITS_KEPT)
            surfaces.remove(surfaces.keySet().iterator().next());
        return surface;
    }

    /** The fit to these quotes as they stand against some forwards. */
    public synchronized LocalFit fit(List<Smile> smiles) {
        LocalFit fit = fits.computeIfAbsent(smiles, LocalFit::new);
        if (fits.size() > FITS_KEPT) fits.remove(fits.keySet().iterator().next());
        return fit;
    }

    @Override
    public T get(int index) {
        return quotes.get(index);
    }

    @Override
    public int size() {
        return quotes.size();
    }
}
