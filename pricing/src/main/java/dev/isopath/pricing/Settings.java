package dev.isopath.pricing;

import dev.isopath.pricing.internal.Require;
import java.util.OptionalLong;

/**
 * Everything besides the trade and its market that moves a result.
 *
 * @param seed any value, 0 included
 * @param tolerance the standard error wanted, as a fraction of the trade's scale: its spot, or its cash amount
 * @param maxPaths where a run stops if it has not met the tolerance
 * @param paths a fixed count, with which neither the tolerance nor maxPaths applies
 * @param repairCorrelation whether an impossible matrix gives way to the nearest valid one, and not to a refusal
 */
public record Settings(
        long seed,
        Method method,
        double tolerance,
        long maxPaths,
        OptionalLong paths,
        boolean greeks,
        boolean repairCorrelation) {
    /** The most paths of one trade. */
    public static final long MOST_PATHS = 1L << 36;

    /** The best estimator, to one basis point, within 2^24 paths, and no Greeks. */
    public static final Settings DEFAULT =
            new Settings(1, Method.AUTO, 1e-4, 1 << 24, OptionalLong.empty(), false, false);

    public Settings {
        Require.positive("tolerance", tolerance);
        Require.between("max-paths", (double) maxPaths, 1, (double) MOST_PATHS);
        paths.ifPresent(count -> Require.between("paths", (double) count, 1, (double) MOST_PATHS));
    }

    public Settings withSeed(long seed) {
        return new Settings(seed, method, tolerance, maxPaths, paths, greeks, repairCorrelation);
    }

    public Settings withMethod(Method method) {
        return new Settings(seed, method, tolerance, maxPaths, paths, greeks, repairCorrelation);
    }

    /** Runs to a tolerance, in place of any fixed count. */
    public Settings withTolerance(double tolerance) {
        return new Settings(seed, method, tolerance, maxPaths, OptionalLong.empty(), greeks, repairCorrelation);
    }

    public Settings withMaxPaths(long maxPaths) {
        return new Settings(seed, method, tolerance, maxPaths, paths, greeks, repairCorrelation);
    }

    /** Runs a fixed count, in place of the tolerance. */
    public Settings withPaths(long paths) {
        return new Settings(seed, method, tolerance, maxPaths, OptionalLong.of(paths), greeks, repairCorrelation);
    }

    public Settings withGreeks(boolean greeks) {
        return new Settings(seed, method, tolerance, maxPaths, paths, greeks, repairCorrelation);
    }

    public Settings withRepairCorrelation(boolean repairCorrelation) {
        return new Settings(seed, method, tolerance, maxPaths, paths, greeks, repairCorrelation);
    }
}
