package dev.isopath.spark;

import java.nio.file.Path;
import java.time.LocalDate;

/** Books for the tests, with the market that they are priced on. */
final class Books {
    static final Path ROOT = Path.of(System.getProperty("isopath.root"));
    static final Path SAMPLE = ROOT.resolve("data/book.csv");
    static final Path LIVE = ROOT.resolve("data/cases/live/book.csv");
    static final Path LIVE_MARKET = ROOT.resolve("data/cases/live/market");
    static final LocalDate LIVE_DATE = LocalDate.of(2025, 1, 2);

    private Books() {}
}
