package dev.isopath.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CoverageTest {
    private static final int SEEDS = 250;

    static List<Coverage> cases() {
        return Coverage.CASES;
    }

    /** The band is the full run's 90% to 98%, widened by the noise of fewer seeds: two deviations at each end. */
    @ParameterizedTest
    @MethodSource("cases")
    void intervalsCoverTheReferenceAboutAsOftenAsTheySay(Coverage coverage) {
        assertThat(coverage.share(SEEDS))
                .isBetween(0.90 - 2 * Math.sqrt(0.90 * 0.10 / SEEDS), 0.98 + 2 * Math.sqrt(0.98 * 0.02 / SEEDS));
    }
}
