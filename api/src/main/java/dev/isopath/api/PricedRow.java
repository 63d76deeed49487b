package dev.isopath.api;

import dev.isopath.pricing.Outcome;

/**
 * A row of a book and what became of it.
 *
 * @param outcome its message is complete: a failure's has the file and line, and a valuation's the row's remark
 */
public record PricedRow(BookRow row, Outcome outcome) {}
