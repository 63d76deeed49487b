package dev.isopath.api.internal.table;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The words that a column accepts, and what each means. */
public final class Choices<T> {
    public static final Choices<Boolean> YES_OR_NO =
            Choices.of(true, "yes y true t 1").or(false, "no n false f 0");

    private final Map<String, T> meanings;
    private final List<String> names;

    private Choices(Map<String, T> meanings, List<String> names) {
        this.meanings = meanings;
        this.names = names;
    }

    public static <T> Choices<T> none() {
        return new Choices<>(Map.of(), List.of());
    }

    /** A first meaning and its words, separated by spaces. Messages offer the first word. */
    public static <T> Choices<T> of(T meaning, String words) {
        return Choices.<T>none().or(meaning, words);
    }

    public Choices<T> or(T meaning, String words) {
        Map<String, T> more = new HashMap<>(meanings);
        String[] spellings = words.split(" ", -1);
        for (String word : spellings) more.put(Words.key(word), meaning);
        List<String> offered = new ArrayList<>(names);
        offered.add(spellings[0]);
        return new Choices<>(more, offered);
    }

    public Optional<T> find(String text) {
        return Optional.ofNullable(meanings.get(Words.key(text)));
    }

    /** The words as a message offers them: {@code call or put}. */
    public String offer() {
        int last = names.size() - 1;
        return last == 0 ? names.get(0) : String.join(", ", names.subList(0, last)) + " or " + names.get(last);
    }
}
