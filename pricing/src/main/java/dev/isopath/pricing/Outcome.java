package dev.isopath.pricing;

/** What became of one trade in a book: a valuation, or the reason why there is none. */
public sealed interface Outcome permits Valuation, Failure {
    /** What a user should know of this result; often empty for a valuation. */
    String message();
}
