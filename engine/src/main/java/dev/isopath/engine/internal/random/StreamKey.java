package dev.isopath.engine.internal.random;

import dev.isopath.engine.internal.kernel.Lanes;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import org.apache.commons.rng.core.source64.Philox4x64;
import org.apache.commons.rng.core.source64.SplitMix64;

/**
 * The address of a random stream. Any block of any stream is reached in constant time.
 *
 * <p>Philox4x64 is keyed with the seed and counted by source, purpose and block, so different addresses, whatever the
 * seed, never share a counter. Its output seeds the block's xoshiro256++ lanes, one a path.
 *
 * @param source what is being shocked, usually {@link #source(String)} of an underlying's name
 * @param purpose tells apart the streams of one source
 */
public record StreamKey(long seed, long source, long purpose) {
    /** A name as 64 bits, in any letter case. Streams follow names, so the rest of a book does not move them. */
    public static long source(String name) {
        long hash = 0;
        for (byte character : name.toUpperCase(Locale.ROOT).getBytes(StandardCharsets.UTF_8))
            hash = new SplitMix64(hash ^ character).next();
        return hash;
    }

    /** Sets the lanes to the start of one block. */
    public void start(long block, Lanes lanes) {
        Philox4x64 words = words(block);
        lanes.seed(words.next(), words.next(), words.next(), words.next());
    }

    /** Counter word 0 is left at zero, since that is the one that Philox advances. */
    Philox4x64 words(long block) {
        return new Philox4x64(new long[] {seed, 0, 0, block, purpose, source});
    }
}
