package dev.isopath.engine.normal;

import dev.isopath.engine.internal.random.Purpose;
import java.util.random.RandomGenerator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.rng.core.source64.SplitMix64;
import org.jspecify.annotations.Nullable;

/**
 * A reproducible stream of unit normals on the SIMD kernels. Value k depends on the seed, the splits and k alone, and
 * has the same bits on every machine. Values 2k and 2k + 1 are one Box-Muller pair.
 *
 * <p>It is also a {@link RandomGenerator}, whose {@code nextGaussian} takes from this sequence. Its uniform methods
 * draw on an independent one, and so do not move the normals.
 */
public final class NormalStream implements NormalSampler, RandomGenerator {
    /** Positions stop here, so that counting on from any of them cannot overflow. */
    private static final long LAST_POSITION = 1L << 62;

    /** A later release that changes the sequence must still continue this one under this name. */
    private static final String SAVED = "isopath-normals-1";

    private final long seed;
    private final long branch;
    private final RowSequence normals;
    private @Nullable RowSequence bits;

    private NormalStream(long seed, long branch) {
        this.seed = seed;
        this.branch = branch;
        this.normals = new RowSequence(Purpose.SAMPLER.key(seed, branch), true);
    }

    /** The stream of a seed, which may be any value, 0 included. */
    public static NormalStream of(long seed) {
        return new NormalStream(seed, 0);
    }

    /** Continues where {@link #save} was called, even between the two values of a pair. */
    public static NormalStream restore(String saved) {
        Matcher parts =
                Pattern.compile(SAVED + ":(-?\\d+):(-?\\d+):(\\d+):(\\d+)").matcher(saved);
        if (!parts.matches()) throw new IllegalArgumentException("'" + saved + "' is not a saved normal stream");
        NormalStream stream = new NormalStream(Long.parseLong(parts.group(1)), Long.parseLong(parts.group(2)));
        stream.jumpTo(Long.parseLong(parts.group(3)));
        stream.bits().jumpTo(checked(Long.parseLong(parts.group(4))));
        return stream;
    }

    /** The whole state, as a short line of text. */
    public String save() {
        return SAVED + ":" + seed + ":" + branch + ":" + position() + ":" + (bits == null ? 0 : bits.position());
    }

    /**
     * An independent stream for each index, such as a thread's or a task's, which can be split in turn. It starts at
     * its beginning, and this stream does not move.
     */
    public NormalStream split(long index) {
        return new NormalStream(seed, new SplitMix64(new SplitMix64(branch).next() ^ index).next());
    }

    /** How many values come before the next one. */
    public long position() {
        return normals.position();
    }

    /** Moves forwards or backwards, in constant time, to a position from 0 to 2^62. */
    public void jumpTo(long position) {
        normals.jumpTo(checked(position));
    }

    /**
     * The uniforms that this stream is made from, from its beginning, so that they can be judged apart from the
     * transform. Uniforms 2k and 2k + 1 give values 2k and 2k + 1.
     */
    public Sampler uniforms() {
        return new RowSequence(Purpose.SAMPLER.key(seed, branch), false);
    }

    @Override
    public double sample() {
        return normals.sample();
    }

    @Override
    public void fill(double[] values, int from, int to) {
        normals.fill(values, from, to);
    }

    @Override
    public double nextGaussian() {
        return sample();
    }

    @Override
    public double nextGaussian(double mean, double deviation) {
        return scaled(mean, deviation).sample();
    }

    /** The leading 32 bits of two uniforms. */
    @Override
    public long nextLong() {
        RowSequence uniforms = bits();
        return ((long) (uniforms.sample() * 0x1p32) << 32) | (long) (uniforms.sample() * 0x1p32);
    }

    private RowSequence bits() {
        if (bits == null) bits = new RowSequence(Purpose.SAMPLER_BITS.key(seed, branch), false);
        return bits;
    }

    private static long checked(long position) {
        if (position < 0 || position > LAST_POSITION) {
            throw new IllegalArgumentException("the position is " + position + ": it must be from 0 to 2^62");
        }
        return position;
    }
}
