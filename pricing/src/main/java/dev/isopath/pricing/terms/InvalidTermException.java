package dev.isopath.pricing.terms;

/** A term of a trade, its market or the settings cannot be priced. The message gives the value and the rule. */
public final class InvalidTermException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    private final String term;

    public InvalidTermException(String term, String message) {
        super(message);
        this.term = term;
    }

    /** The term at fault, named as its column is in a book, such as {@code strike}; empty where no one term is. */
    public String term() {
        return term;
    }
}
