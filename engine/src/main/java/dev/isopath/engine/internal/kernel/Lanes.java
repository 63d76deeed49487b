package dev.isopath.engine.internal.kernel;

import static dev.isopath.engine.internal.kernel.Rows.LANES;

import org.apache.commons.rng.core.source64.SplitMix64;

/** The state of one xoshiro256++ generator a lane, word by word, so that all lanes advance in one loop. */
public final class Lanes {
    /** Without it, alternate arrays lie 4 KB apart, and the processor makes loads wait for stores that they do not overlap. */
    private static final int PADDING = 38;

    final long[] s0 = new long[LANES + PADDING];
    final long[] s1 = new long[LANES + PADDING];
    final long[] s2 = new long[LANES + PADDING];
    final long[] s3 = new long[LANES + PADDING];

    /**
     * Seeds every lane from 256 bits, each word through SplitMix64 as the generator's authors advise. A lane could be
     * all zeros, and so stick, with a chance of 2^-248.
     */
    public void seed(long a, long b, long c, long d) {
        expand(a, s0);
        expand(b, s1);
        expand(c, s2);
        expand(d, s3);
    }

    /** One lane's four words, from which a scalar generator continues that lane. */
    public long[] state(int lane) {
        return new long[] {s0[lane], s1[lane], s2[lane], s3[lane]};
    }

    private static void expand(long seed, long[] words) {
        SplitMix64 mixer = new SplitMix64(seed);
        for (int p = 0; p < LANES; p++) words[p] = mixer.next();
    }
}
