package dev.isopath.engine.internal.random;

import dev.isopath.engine.internal.kernel.Kernels;
import dev.isopath.engine.internal.kernel.Lanes;
import dev.isopath.engine.internal.kernel.Scratch;
import java.util.ArrayList;
import java.util.List;

/** The rows of one stream in one block, in order. If the block is to be replayed they are recorded. */
final class RandomRows implements Shocks {
    private final StreamKey key;
    private final Purpose purpose;
    private final Scratch scratch;
    private final boolean recording;
    private final Lanes lanes = new Lanes();
    private final List<double[]> rows = new ArrayList<>();
    private long block;
    private int made;
    private int position;

    RandomRows(StreamKey key, Purpose purpose, Scratch scratch, boolean recording, long block) {
        this.key = key;
        this.purpose = purpose;
        this.scratch = scratch;
        this.recording = recording;
        this.block = block;
    }

    void start(long block) {
        this.block = block;
        made = 0;
        position = 0;
    }

    void rewind() {
        position = 0;
    }

    @Override
    public double[] next() {
        if (position == made) makeTwo();
        return slot(position++);
    }

    @Override
    public boolean hasPair() {
        return position % 2 == 0;
    }

    private void makeTwo() {
        if (made == 0) key.start(block, lanes);
        Kernels kernels = scratch.kernels();
        double[] first = slot(made++);
        double[] second = slot(made++);
        if (purpose == Purpose.STEPS || purpose == Purpose.SCENARIO_STEPS || purpose == Purpose.MOMENT_PRICES) {
            kernels.normals(lanes, first, second);
            return;
        }
        kernels.uniforms(lanes, first, second);
        if (purpose == Purpose.EXTREMES) {
            kernels.log(first, first);
            kernels.log(second, second);
        }
    }

    private double[] slot(int index) {
        int slot = recording ? index : index & 1;
        if (slot == rows.size()) rows.add(scratch.keptRow());
        return rows.get(slot);
    }
}
