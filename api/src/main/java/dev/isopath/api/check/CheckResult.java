package dev.isopath.api.check;

import dev.isopath.engine.normal.BoxMuller;
import java.util.List;

/**
 * What a check found, and what is needed to picture it.
 *
 * @param fingerprint the start of the SHA-256 of the values, each as 8 little-endian bytes
 * @param histogram against the normal density
 * @param quantiles the values that the sample was counted below, against the normal quantiles of those counts
 * @param pairs the first pairs
 */
public record CheckResult(
        Candidate candidate,
        long count,
        long seed,
        List<Finding> findings,
        String fingerprint,
        List<Bin> histogram,
        List<Quantile> quantiles,
        List<BoxMuller.Pair> pairs,
        List<Tail> tails) {
    /** The sample's density around a value, and the normal one. */
    public record Bin(double centre, double density, double expected) {}

    public record Quantile(double normal, double sample) {}

    /** How many values lay further from 0 than some standard deviations, and how many should. */
    public record Tail(int deviations, long count, double expected) {}

    public CheckResult {
        findings = List.copyOf(findings);
        histogram = List.copyOf(histogram);
        quantiles = List.copyOf(quantiles);
        pairs = List.copyOf(pairs);
        tails = List.copyOf(tails);
    }

    public boolean passed() {
        return findings.stream().allMatch(Finding::passed);
    }
}
