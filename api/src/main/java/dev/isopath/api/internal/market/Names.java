package dev.isopath.api.internal.market;

import dev.isopath.api.internal.table.BadCell;
import dev.isopath.api.internal.table.Words;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Matches the names of underlyings across tables. Letter case counts only between names that differ in nothing else. */
public final class Names {
    /** Pence and South African cents differ from pounds and rand by their case alone. */
    private static final Set<String> MINOR_UNITS = Set.of("GBp", "ZAc");

    private final Map<String, List<String>> spellings = new HashMap<>();

    /** Takes the spellings of the assets table as the right ones. */
    Names(Collection<String> assets) {
        for (String name : assets) {
            spellings.computeIfAbsent(fold(name), unseen -> new ArrayList<>()).add(name);
        }
    }

    public static String currency(String typed) {
        return MINOR_UNITS.contains(typed) ? typed : fold(typed);
    }

    public static String fold(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFKC).toUpperCase(Locale.ROOT);
    }

    /** A name's letters and digits alone. */
    public static String bare(String name) {
        return fold(name).replaceAll("[^\\p{L}\\p{N}]", "");
    }

    /** What an underlying is filed under: its name in the assets table or, if it is not there, its folded name. */
    String key(String typed) {
        List<String> keys = keys(typed);
        if (keys.size() == 1) return keys.get(0);
        throw BadCell.of(
                typed,
                "could be " + keys.stream().map(Words::quote).collect(Collectors.joining(" or "))
                        + ": write it exactly as the assets table does");
    }

    /** Every underlying that a name could mean. */
    List<String> keys(String typed) {
        String folded = fold(typed);
        List<String> known = spellings.getOrDefault(folded, List.of(folded));
        return known.contains(typed) ? List.of(typed) : known;
    }
}
