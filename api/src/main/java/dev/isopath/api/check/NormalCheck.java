package dev.isopath.api.check;

import dev.isopath.engine.normal.NormalStream;
import dev.isopath.pricing.Monitor;
import dev.isopath.pricing.terms.InvalidTermException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;

/**
 * Runs one table of statistical tests on a sampler, in constant memory. The values tested for Isopath's own sampler are
 * those of {@code NormalStream.of(seed)}.
 */
public final class NormalCheck {
    /** About how often a sound sampler fails any test of the table, at most. */
    public static final double FALSE_ALARM_RATE = 1e-3;

    /** The tests that have a p-value. */
    static final int TESTS = 26;

    /** A test fails below this p-value. By Bonferroni's bound, it holds the table to its rate. */
    public static final double TEST_LEVEL = FALSE_ALARM_RATE / TESTS;

    /** With fewer values, the laws that give the p-values do not hold far enough into their tails. */
    public static final long FEWEST_VALUES = 100_000;

    public static final long MOST_VALUES = 100_000_000_000L;

    /** The plain transform is slow, so the tests that need it or a matrix stop here. */
    private static final long SLOW_VALUES = 3_000_000;

    private final Candidate candidate;
    private final long count;
    private final long seed;
    private final long slowCount;
    private final Chunks chunks;

    private NormalCheck(Candidate candidate, long count, long seed, Monitor monitor) {
        this.candidate = candidate;
        this.count = count;
        this.seed = seed;
        this.slowCount = Math.min(count, SLOW_VALUES);
        this.chunks = new Chunks(monitor, 3 * count + (candidate == Candidate.BOX_MULLER ? 2 : 1) * slowCount);
    }

    /** Checks a sampler on the calling thread. */
    public static CheckResult run(Candidate candidate, long count, long seed) {
        return run(candidate, count, seed, Runnable::run, Monitor.NONE);
    }

    /** Checks a sampler, with the groups of tests as tasks of an executor. That changes only the speed. */
    public static CheckResult run(Candidate candidate, long count, long seed, Executor executor, Monitor monitor) {
        if (count < FEWEST_VALUES || count > MOST_VALUES) {
            throw new InvalidTermException(
                    "count", "count is " + count + ": it must be between " + FEWEST_VALUES + " and " + MOST_VALUES);
        }
        try {
            return new NormalCheck(candidate, count, seed, monitor).run(executor);
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    private CheckResult run(Executor executor) {
        PairChecks pairs = new PairChecks();
        MarginalChecks margins = new MarginalChecks();
        StreamChecks streams =
                new StreamChecks(candidate.normals(stream().split(0)), candidate.normals(NormalStream.of(seed + 1)));
        MessageDigest digest = sha256();
        ByteBuffer bytes = ByteBuffer.allocate(Chunks.SIZE * Double.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        // The pairs take as long as all the rest, so they draw the values again in a task of their own.
        CompletableFuture<Void> planar =
                CompletableFuture.runAsync(() -> chunks.each(candidate.normals(stream()), count, pairs::add), executor);
        CompletableFuture<Void> linear = CompletableFuture.runAsync(
                () -> chunks.each(candidate.normals(stream()), count, values -> {
                    margins.add(values);
                    streams.add(values);
                    bytes.asDoubleBuffer().put(values);
                    digest.update(bytes.array(), 0, values.length * Double.BYTES);
                }),
                executor);
        CompletableFuture<List<Finding>> parts = CompletableFuture.supplyAsync(this::parts, executor);
        CompletableFuture.allOf(planar, linear, parts).join();

        List<Finding> findings = new ArrayList<>(parts.join());
        findings.addAll(margins.findings());
        findings.addAll(pairs.findings());
        findings.addAll(streams.findings());
        findings.addAll(CovarianceChecks.findings(candidate.normals(stream().split(2)), slowCount / 3));
        return new CheckResult(
                candidate,
                count,
                seed,
                findings,
                HexFormat.of().formatHex(digest.digest(), 0, 8),
                margins.histogram.bins(),
                margins.histogram.quantiles(),
                pairs.leading,
                margins.tails());
    }

    private List<Finding> parts() {
        List<Finding> findings =
                new ArrayList<>(SourceAndTransformChecks.source(candidate.uniforms(stream()), count, chunks));
        findings.addAll(SourceAndTransformChecks.transform(candidate, stream().split(1), slowCount, chunks));
        if (candidate == Candidate.BOX_MULLER)
            findings.addAll(SourceAndTransformChecks.kernels(stream(), slowCount, chunks));
        return findings;
    }

    private NormalStream stream() {
        return NormalStream.of(seed);
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }
}
