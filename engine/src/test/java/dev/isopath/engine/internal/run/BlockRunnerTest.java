package dev.isopath.engine.internal.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.isopath.engine.internal.random.Draws;
import dev.isopath.engine.internal.random.Purpose;
import dev.isopath.engine.internal.random.Shocks;
import dev.isopath.engine.normal.Sampler;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;

class BlockRunnerTest {
    private static final double[] FIRST = {1};

    private static Estimator of(DoubleUnaryOperator payoff) {
        return new Estimator() {
            @Override
            public Sampler sampler(Draws draws) {
                Shocks normals = draws.stream("A", Purpose.STEPS);
                return values -> {
                    double[] z = normals.next();
                    Arrays.setAll(values, p -> payoff.applyAsDouble(z[p]));
                };
            }

            @Override
            public long size() {
                return 1000;
            }
        };
    }

    private static Tally run(Executor executor, int threads, long from, long to, Estimator... estimators) {
        return new BlockRunner(new ParallelLoop(executor, threads), new ScratchPool(), 3)
                .run(List.of(estimators), from, to, lanes -> {});
    }

    private static Tally alone(long from, long to, Estimator... estimators) {
        return run(Runnable::run, 1, from, to, estimators);
    }

    @Test
    void theTallyIsThatOfThePathsThemselves() {
        List<Double> seen = new ArrayList<>();
        Tally tally = alone(0, 1003, of(z -> {
            seen.add(1e6 + z);
            return 1e6 + z;
        }));
        List<Double> values = seen.subList(0, 1003);
        double mean = values.stream().mapToDouble(v -> v).average().orElseThrow();
        double variance =
                values.stream().mapToDouble(v -> (v - mean) * (v - mean)).sum() / 1002;
        assertThat(tally.paths()).isEqualTo(1003);
        assertThat(tally.mean()).isCloseTo(mean, within(1e-9));
        assertThat(tally.pathError()).isCloseTo(Math.sqrt(variance / 1003), withinPercentage(1e-6));
    }

    @Test
    void neitherThreadsNorRoundsMoveABit() {
        Estimator lognormal = of(StrictMath::exp);
        Tally whole = alone(0, 100_003, lognormal);
        Tally inRounds = alone(0, 2048, lognormal);
        while (inRounds.paths() < 100_003) {
            inRounds.add(alone(inRounds.paths(), Math.min(100_003, 2 * inRounds.paths()), lognormal));
        }
        try (OwnThreads pool = new OwnThreads(7)) {
            for (Tally other :
                    List.of(inRounds, run(pool, 2, 0, 100_003, lognormal), run(pool, 7, 0, 100_003, lognormal))) {
                assertThat(other.mean()).isEqualTo(whole.mean());
                assertThat(other.pathError()).isEqualTo(whole.pathError());
                assertThat(other.errorShares(FIRST)).containsExactly(whole.errorShares(FIRST));
            }
        }
    }

    @Test
    void anExecutorThatRefusesOrNeverRunsAnythingCannotBlockARun() {
        Executor refusing = task -> {
            throw new RejectedExecutionException();
        };
        double expected = alone(0, 5000, of(z -> z)).mean();
        for (Executor executor : List.<Executor>of(refusing, task -> {}, Runnable::run)) {
            assertThat(run(executor, 4, 0, 5000, of(z -> z)).mean()).isEqualTo(expected);
        }
    }

    @Test
    void furtherEstimatorsSeeTheSameShocks() {
        Tally tally = alone(0, 4096, of(z -> z), of(z -> z + 2));
        assertThat(tally.mean(new double[] {0, 1})).isCloseTo(2, within(1e-14));
        assertThat(tally.errorShares(new double[] {0, 1})).containsExactly(new double[Draws.REPLICATES], within(1e-15));
    }

    @Test
    void effectivePathsCountTheRareOnesWhetherTheyPayOrFailTo() {
        Tally pays = alone(0, 65_536, of(z -> z > 3.3 ? 1 : 0));
        double rare = pays.mean() * 65_536;
        assertThat(pays.effectivePaths()).isCloseTo(rare, withinPercentage(3));
        assertThat(alone(0, 65_536, of(z -> z > 3.3 ? 0 : 0.7)).effectivePaths())
                .isCloseTo(rare, withinPercentage(3));
        assertThat(alone(0, 65_536, of(z -> 0.7)).effectivePaths()).isZero();
    }

    @Test
    void aJobThatTheHeapCannotHoldIsRefusedWithTheRemedy() {
        assertThatThrownBy(() -> new ScratchPool().lend(Runtime.getRuntime().maxMemory()))
                .hasMessageContaining("-Xmx");
    }
}
