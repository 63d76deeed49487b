package dev.isopath.api.check;

import java.util.OptionalDouble;

/**
 * The result of one test.
 *
 * @param group what is judged: source, transform, margins, pairs, streams or covariance
 * @param measure what the statistic is
 * @param pValue the probability that a sound sampler does as badly; empty for a test that is not statistical
 */
public record Finding(
        String group, String test, String measure, double statistic, OptionalDouble pValue, boolean passed) {}
