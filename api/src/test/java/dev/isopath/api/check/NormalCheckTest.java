package dev.isopath.api.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isopath.engine.normal.NormalStream;
import dev.isopath.engine.normal.Sampler;
import dev.isopath.pricing.Monitor;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.statistics.distribution.BinomialDistribution;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class NormalCheckTest {
    private static final int COUNT = 400_001;

    @ParameterizedTest
    @EnumSource(names = {"BOX_MULLER", "POLAR", "ZIGGURAT", "INVERSE_CDF"})
    void aSoundSamplerPassesEveryTestThatTheRateAllowsFor(Candidate candidate) {
        CheckResult result = NormalCheck.run(candidate, COUNT, 1);
        assertThat(failures(result)).isEmpty();
        assertThat(result.findings())
                .filteredOn(finding -> finding.pValue().isPresent())
                .hasSize(NormalCheck.TESTS);
    }

    @Test
    void aGapIsBlamedOnTheSourceThoughItsPairsAreUncorrelated() {
        assertThat(failures(NormalCheck.run(Candidate.GAP, COUNT, 1)))
                .contains(
                        "source: uniforms are evenly spread",
                        "pairs: angle is uniform",
                        "pairs: the two are independent")
                .doesNotContain("pairs: the two are uncorrelated")
                .noneMatch(test -> test.startsWith("transform"));
    }

    @Test
    void oneUniformUsedTwiceIsBlamedOnTheTransform() {
        assertThat(failures(NormalCheck.run(Candidate.SAME_UNIFORM, COUNT, 1)))
                .contains("transform: independent on another source", "pairs: radius and angle are independent")
                .doesNotContain("pairs: squared radius is chi-square(2)", "pairs: angle is uniform")
                .noneMatch(test -> test.startsWith("source"));
    }

    @Test
    void aSumOfTwelveIsCaughtByItsTailsAndNotItsVariance() {
        assertThat(failures(NormalCheck.run(Candidate.SUM_OF_12, COUNT, 1)))
                .contains(
                        "transform: normal on another source",
                        "margins: kurtosis is 3",
                        "margins: count beyond 3 deviations")
                .doesNotContain("margins: mean is 0", "margins: variance is 1")
                .noneMatch(test -> test.startsWith("source"));
    }

    @Test
    void relatedStreamsAndAWrongCovarianceAreCaught() {
        double[] values = NormalStream.of(1).samples(100_000).toArray();
        System.arraycopy(values, 0, values, 32_768, 32_768);
        NormalStream copy = NormalStream.of(1);
        // The second relative has the same sizes and no correlation.
        Sampler unsigned = () -> Math.abs(copy.sample());
        StreamChecks streams = new StreamChecks(NormalStream.of(1), unsigned);
        streams.add(values);
        assertThat(streams.findings()).hasSize(3).noneMatch(Finding::passed);
        assertThat(CovarianceChecks.findings(NormalStream.of(1).scaled(0, 1.02)::sample, 100_000))
                .singleElement()
                .matches(finding -> !finding.passed());
    }

    @Test
    void theFingerprintIsTheHashOfTheStreamWhateverTheThreads() throws Exception {
        ByteBuffer bytes = ByteBuffer.allocate(COUNT * Double.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        NormalStream.of(7).samples(COUNT).forEach(bytes::putDouble);
        CheckResult result =
                NormalCheck.run(Candidate.BOX_MULLER, COUNT, 7, task -> new Thread(task).start(), Monitor.NONE);
        assertThat(HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes.array())))
                .startsWith(result.fingerprint());
        assertThat(result).isEqualTo(NormalCheck.run(Candidate.BOX_MULLER, COUNT, 7));
    }

    @Test
    @Tag("full")
    void eachTestRaisesFalseAlarmsNoMoreOftenThanItsPValuesSay() {
        int seeds = 600;
        double level = 0.05;
        Map<String, Long> alarms = IntStream.range(0, seeds)
                .parallel()
                .mapToObj(seed -> NormalCheck.run(Candidate.BOX_MULLER, NormalCheck.FEWEST_VALUES, 2L * seed))
                .flatMap(result -> result.findings().stream())
                .filter(finding -> finding.pValue().orElse(1) < level)
                .collect(Collectors.groupingBy(Finding::test, Collectors.counting()));
        BinomialDistribution law = BinomialDistribution.of(seeds, level);
        assertThat(alarms)
                .allSatisfy(
                        (test, count) -> assertThat(count).as(test).isLessThan(law.inverseSurvivalProbability(1e-5)));
        // Counts in the tails move in whole steps, so their three tests err less often than the level.
        assertThat(alarms.values())
                .filteredOn(count -> count > law.inverseCumulativeProbability(1e-5))
                .hasSizeGreaterThanOrEqualTo(NormalCheck.TESTS - 3);
    }

    private static List<String> failures(CheckResult result) {
        return result.findings().stream()
                .filter(finding -> !finding.passed())
                .map(finding -> finding.group() + ": " + finding.test())
                .toList();
    }
}
