package dev.isopath.pricing;

/**
 * A trade that could not be priced.
 *
 * @param term the one at fault, named as its column is in a book; empty where no one term is
 */
public record Failure(String term, String message) implements Outcome {}
