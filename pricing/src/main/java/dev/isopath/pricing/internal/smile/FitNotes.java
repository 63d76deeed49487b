package dev.isopath.pricing.internal.smile;

import dev.isopath.pricing.internal.text.NumberText;
import dev.isopath.pricing.terms.Remedy;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Tells a user which quotes a price does not rest on, or does not return. */
public final class FitNotes {
    private static final int MOST_MOVED_NAMED = 3;
    private static final int MOST_OUTLIERS_NAMED = 10;

    private record Moved(double size, String text) {}

    private FitNotes() {}

    /** Names the outliers, and an expiry that is wholly set aside as one. */
    public static Optional<String> setAside(ImpliedSurface surface, String owner) {
        List<String> names = new ArrayList<>();
        for (Smile smile : surface.outliers()) {
            if (smile.size() > 1 && surface.smiles().stream().noneMatch(kept -> kept.time() == smile.time())) {
                names.add("all of " + smile.expiry());
            } else {
                for (int i = 0; i < smile.size(); i++)
                    names.add(name(smile, i) + " (" + percent(smile.volatility(i)) + ")");
            }
        }
        if (names.isEmpty()) return Optional.empty();
        return Optional.of("set aside quotes of " + owner + " that are out of line with the rest: "
                + String.join(", ", names.stream().limit(MOST_OUTLIERS_NAMED).toList())
                + (names.size() > MOST_OUTLIERS_NAMED ? " and more" + whereListed() : ""));
    }

    /** Counts the quotes that the local volatility misses, and names those that it misses most. */
    public static Optional<String> moved(LocalFit fit, String owner) {
        List<Moved> moved = new ArrayList<>();
        int quotes = 0;
        for (int expiry = 0; expiry < fit.smiles().size(); expiry++) {
            Smile smile = fit.smiles().get(expiry);
            double[] fitted = fit.volatilities().get(expiry);
            quotes += smile.quoted().size();
            for (int i = 0; i < fitted.length; i++) {
                if (!LocalFit.isMoved(smile, i, fitted[i])) continue;
                String text = name(smile, i) + " from " + percent(smile.volatility(i)) + " to " + percent(fitted[i]);
                moved.add(new Moved(Math.abs(fitted[i] - smile.volatility(i)), text));
            }
        }
        if (moved.isEmpty()) return Optional.empty();
        moved.sort(Comparator.comparingDouble(Moved::size).reversed());
        String named = String.join(
                ", ", moved.stream().limit(MOST_MOVED_NAMED).map(Moved::text).toList());
        return Optional.of("a surface free of arbitrage moved " + moved.size() + " of the " + quotes + " quotes of "
                + owner + (moved.size() > MOST_MOVED_NAMED ? ", most of all " + named + whereListed() : ": " + named));
    }

    private static String name(Smile smile, int quote) {
        return smile.expiry() + " at " + NumberText.of(smile.points().get(quote).strike(), 8);
    }

    private static String percent(double volatility) {
        return NumberText.of(100 * volatility, 4) + "%";
    }

    private static String whereListed() {
        return " (" + Remedy.LOCAL_VOL_CALIBRATION.text() + " lists them)";
    }
}
