package dev.isopath.pricing.internal.scenario;

import dev.isopath.engine.internal.kernel.Rows;
import dev.isopath.engine.internal.kernel.Scratch;
import dev.isopath.engine.internal.model.PathStepper;
import dev.isopath.engine.internal.random.Draws;
import dev.isopath.engine.internal.random.Purpose;
import dev.isopath.engine.internal.random.Shocks;
import dev.isopath.pricing.internal.market.TimeGrid;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One thread's way through blocks of scenarios, node by node. An asset's path is the same whichever others it walks. */
public final class ScenarioStepper {
    private final Scratch scratch;
    private final Draws draws;
    private final TimeGrid grid;
    private final List<Factors> factors = new ArrayList<>();
    private final List<AssetSteps> assets = new ArrayList<>();
    private final int mark;
    private int node;

    /** The assets must have passed {@link JointModel#requireJoint}, though not necessarily all at once. */
    public ScenarioStepper(JointModel joint, List<String> names, Scratch scratch) {
        this.scratch = scratch;
        grid = joint.grid();
        draws = new Draws(joint.seed(), false, scratch);
        Map<String, Factors> byGroup = new HashMap<>();
        for (String name : names) {
            CorrelatedGroups.Group group = joint.group(name);
            JointModel.Motion motion = joint.motion(name);
            Factors shared = byGroup.computeIfAbsent(group.names().get(0), first -> {
                factors.add(new Factors(
                        group.names().size() > 1
                                ? group.names()
                                : motion.model().factors()));
                return factors.get(factors.size() - 1);
            });
            assets.add(new AssetSteps(motion, group, group.position(name), shared));
        }
        mark = scratch.mark();
    }

    /** Goes to today on one block. */
    public void start(long block) {
        scratch.release(mark);
        draws.start(block);
        node = 0;
        for (AssetSteps steps : assets) steps.stepper.restart(steps.from);
    }

    public void advanceTo(int target) {
        for (; node < target; node++) {
            for (Factors group : factors) group.draw();
            for (AssetSteps steps : assets) steps.advance();
        }
    }

    /** The log of an asset's price less its cash dividends to come. */
    public void logs(int asset, double[] out) {
        AssetSteps steps = assets.get(asset);
        Rows.affine(1, steps.from[0], steps.motion.driftAdjustments()[node], out);
    }

    public void prices(int asset, double[] out) {
        logs(asset, out);
        scratch.kernels().exp(out, out);
        double cash = assets.get(asset).motion.forward().cashToCome(grid.time(node), false);
        if (cash != 0) Rows.affine(1, out, cash, out);
    }

    /** The variance of an asset's log price over the step just taken. */
    void variance(int asset, double[] out) {
        assets.get(asset).stepper.evolution().variance(node - 1, 0, out);
    }

    List<double[]> state(int asset) {
        return assets.get(asset).stepper.evolution().state();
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

    private final class AssetSteps {
        private final JointModel.Motion motion;
        private final PathStepper stepper;
        private double[][] from = {scratch.keptRow()};
        private double[][] to = {scratch.keptRow()};

        /** An asset that is alone in its group takes the group's factors as they are. */
        AssetSteps(JointModel.Motion motion, CorrelatedGroups.Group group, int position, Factors shared) {
            this.motion = motion;
            Shocks[] shocks = new Shocks[motion.model().factors().size()];
            if (group.names().size() > 1) {
                double[][] loadings = {group.correlation().loadings(position)};
                double[][] mixed = {scratch.keptRow()};
                shared.open(loadings[0].length);
                shocks[0] = () -> {
                    scratch.kernels().combine(loadings, shared.rows, mixed);
                    return mixed[0];
                };
            } else {
                shared.open(shocks.length);
                for (int factor = 0; factor < shocks.length; factor++) {
                    int own = factor;
                    shocks[factor] = () -> shared.rows[own];
                }
            }
            stepper = new PathStepper(motion.model(), shocks, scratch);
        }

        void advance() {
            stepper.advance(node, from, to);
            double[][] reached = to;
            to = from;
            from = reached;
        }
    }
}
