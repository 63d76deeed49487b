package dev.isopath.pricing.internal.scenario;

import dev.isopath.engine.internal.kernel.Rows;
import dev.isopath.engine.internal.kernel.Scratch;
import dev.isopath.engine.internal.model.Model;
import dev.isopath.engine.internal.random.Draws;
import dev.isopath.engine.internal.random.Purpose;
import dev.isopath.engine.internal.random.Shocks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One thread's way through blocks of scenarios, node by node. An asset's path is the same whichever others it walks. */
public final class Walker {
    private final Scratch scratch;
    private final Draws draws;
    private final List<Factors> factors = new ArrayList<>();
    private final List<Stride> strides = new ArrayList<>();
    private final int mark;
    private int node;

    /** The assets must have passed {@link JointModel#requireJoint}, though not necessarily all at once. */
    public Walker(JointModel joint, List<String> names, Scratch scratch) {
        this.scratch = scratch;
        draws = new Draws(joint.seed(), false, scratch);
        Map<String, Factors> byGroup = new HashMap<>();
        for (String name : names) {
            Groups.Group group = joint.group(name);
            JointModel.Motion motion = joint.motion(name);
            Factors shared = byGroup.computeIfAbsent(group.names().get(0), first -> {
                factors.add(new Factors(
                        group.names().size() > 1
                                ? group.names()
                                : motion.model().factors()));
                return factors.get(factors.size() - 1);
            });
            strides.add(new Stride(motion, group, group.position(name), shared));
        }
        mark = scratch.mark();
    }

    /** Goes to today on one block. */
    public void start(long block) {
        scratch.release(mark);
        draws.start(block);
        node = 0;
        for (Stride stride : strides)
            Arrays.fill(stride.from[0], stride.motion.model().start(0));
    }

    public void advanceTo(int target) {
        for (; node < target; node++) {
            for (Factors group : factors) group.draw();
            for (Stride stride : strides) stride.advance();
        }
    }

    /** The log of an asset's price less its escrow. */
    public void logs(int asset, double[] out) {
        Stride stride = strides.get(asset);
        Rows.affine(1, stride.from[0], stride.motion.tilts()[node], out);
    }

    public void prices(int asset, double[] out) {
        logs(asset, out);
        scratch.kernels().exp(out, out);
        double escrow = strides.get(asset).motion.escrows()[node];
        if (escrow != 0) Rows.affine(1, out, escrow, out);
    }

    /** The variance of an asset's log price over the step just taken. */
    void variance(int asset, double[] out) {
        strides.get(asset).evolution.variance(node - 1, 0, out);
    }

    List<double[]> state(int asset) {
        return strides.get(asset).evolution.state();
    }

    /** The independent normals of one group: only as many as the assets that are walked load on. */
    private final class Factors {
        private final List<String> names;
        private final List<Shocks> streams = new ArrayList<>();
        private final double[][] rows;

        Factors(List<String> names) {
            this.names = names;
            rows = new double[names.size()][];
        }

        void open(int count) {
            while (streams.size() < count) streams.add(draws.stream(names.get(streams.size()), Purpose.SCENARIO_STEPS));
        }

        void draw() {
            for (int factor = 0; factor < streams.size(); factor++)
                rows[factor] = streams.get(factor).next();
        }
    }

    private final class Stride {
        private final JointModel.Motion motion;
        private final Model.Evolution evolution;
        private final Factors shared;

        /** Empty for an asset that is alone in its group, and takes the group's factors as they are. */
        private final double[][] loadings;

        private final double[][] mixed = {scratch.keptRow()};
        private double[][] from = {scratch.keptRow()};
        private double[][] to = {scratch.keptRow()};

        Stride(JointModel.Motion motion, Groups.Group group, int position, Factors shared) {
            this.motion = motion;
            this.shared = shared;
            evolution = motion.model().evolution(scratch);
            loadings = group.names().size() > 1
                    ? new double[][] {group.correlation().loadings(position)}
                    : new double[0][];
            shared.open(loadings.length > 0 ? loadings[0].length : shared.rows.length);
        }

        void advance() {
            if (loadings.length > 0) scratch.kernels().combine(loadings, shared.rows, mixed);
            evolution.advance(node, loadings.length > 0 ? mixed : shared.rows, from, to);
            double[][] reached = to;
            to = from;
            from = reached;
        }
    }
}
