package dev.isopath.pricing.internal.estimator.barrier;

import dev.isopath.engine.internal.kernel.NormalRows;
import dev.isopath.engine.internal.kernel.Rows;
import dev.isopath.engine.internal.kernel.Scratch;
import dev.isopath.engine.internal.random.BrownianBridge;
import dev.isopath.engine.internal.random.Draws;
import dev.isopath.engine.internal.random.Purpose;
import dev.isopath.engine.internal.random.RotatedRows;
import dev.isopath.engine.internal.random.ShockPlan;
import dev.isopath.engine.internal.random.Shocks;
import dev.isopath.engine.internal.run.Estimator;
import java.util.Arrays;

/**
 * Estimates a dated barrier with the final normal Z integrated out exactly: given the rest of a path, it stays alive on
 * an interval of Z. Two things may be added.
 *
 * <p>Close to the barrier, the first steps are drawn on condition that they survive, and the path is weighted by the
 * chance of that (Glasserman and Staum); where survival is rare, all are. Otherwise the same integral for the
 * {@link ContinuousBarrierControl} is taken away as a control.
 */
public final class Preintegration implements Estimator {
    /**
     * The choices that stay the same under bumps.
     *
     * @param survivalSteps how many steps are drawn so as to survive
     * @param onHit whether the paths that hit are valued, and not those that live: the smaller part keeps its digits
     */
    public record Design(
            int survivalSteps, boolean withControl, boolean onHit, BrownianBridge early, BrownianBridge late) {
        /**
         * Survival sampling is used within this many step deviations of a barrier that is watched often. It gives the better gamma, but
         * further out the control needs a fifth of the paths for the price.
         */
        private static final double CLOSE = 3;

        private static final int MOST_SURVIVAL_STEPS = 16;
        private static final int FEWEST_DATES = 32;

        /** Where survival is less likely than this, too few paths of a short run would show what it pays. */
        private static final double RARE = 0.005;

        public static Design of(DatedBarrier barrier) {
            int survival = survivalSteps(barrier);
            BrownianBridge early = new BrownianBridge(Arrays.copyOf(barrier.clock(), survival + 1), 1);
            BrownianBridge late = new BrownianBridge(
                    Arrays.copyOfRange(barrier.clock(), survival, barrier.steps() + 1), 1, early.leading());
            boolean onHit = survival == 0 && barrier.boundOnHit() < barrier.boundOnAlive();
            // Where no path that lives can pay, as with a put struck below its barrier, a control would only add noise.
            boolean withControl =
                    survival == 0 && barrier.boundOnAlive() > 0 && ContinuousBarrierControl.suits(barrier);
            return new Design(survival, withControl, onHit, early, late);
        }

        private static int survivalSteps(DatedBarrier barrier) {
            if (barrier.roughChanceAlive() < RARE) return barrier.steps() - 1;
            boolean often = barrier.monitoredNodes().length >= FEWEST_DATES
                    && barrier.clock()[barrier.monitoredNodes()[0]] < 8 * barrier.variance() / FEWEST_DATES / 2;
            return often && barrier.distance() < CLOSE ? Math.min(MOST_SURVIVAL_STEPS, barrier.steps() / 8) : 0;
        }

        public String name() {
            return "sobol+preintegration" + (withControl ? "+twin" : survivalSteps > 0 ? "+survival" : "");
        }
    }

    private final DatedBarrier barrier;
    private final Design design;
    private final String source;
    private final ContinuousBarrierControl control;
    private final ShockPlan earlyShocks;
    private final ShockPlan lateShocks;
    private final double[] earlyVariances;
    private final double[] lateVariances;
    private final double deviation;

    /** By node: the deviation of the step that ends there, and 1 / b. */
    private final double[] stepDeviations;

    private final double[] inverses;

    public Preintegration(DatedBarrier barrier, Design design, String source) {
        this.barrier = barrier;
        this.design = design;
        this.source = source;
        control = design.withControl ? ContinuousBarrierControl.of(barrier) : new ContinuousBarrierControl(0, 0, 0);
        double[] clock = barrier.clock();
        int first = design.survivalSteps;
        earlyVariances = Arrays.copyOf(clock, first + 1);
        lateVariances = Arrays.copyOfRange(clock, first, clock.length);
        earlyShocks = design.early.on(earlyVariances);
        lateShocks = design.late.pinnedOn(lateVariances);
        deviation = Math.sqrt(barrier.variance() - clock[first]);
        stepDeviations = new double[clock.length];
        inverses = new double[clock.length];
        for (int node = 1; node < clock.length; node++) {
            stepDeviations[node] = Math.sqrt(Math.max(0, clock[node] - clock[node - 1]));
            inverses[node] = deviation / (clock[node] - clock[first]);
        }
    }

    /** What the simulated mean is added to. */
    public double known() {
        TerminalPayoff otherwise = design.onHit ? barrier.ifAlive() : barrier.ifHit();
        double ofControl = design.withControl ? (design.onHit ? -1 : 1) * control.value(barrier, design.onHit) : 0;
        return otherwise.valueAnyway(barrier.finalMean(), barrier.variance()) + ofControl;
    }

    /** How far the simulated mean can be from the truth. */
    public double bound() {
        double own = design.onHit ? barrier.boundOnHit() : barrier.boundOnAlive();
        return design.withControl && !design.onHit ? Double.POSITIVE_INFINITY : own;
    }

    @Override
    public double unseenError(long paths) {
        return barrier.unseenError(paths);
    }

    @Override
    public long size() {
        return barrier.steps();
    }

    @Override
    public Sampler sampler(Draws draws) {
        return new Rowwise(draws);
    }

    private final class Rowwise implements Sampler {
        private final Scratch scratch;

        /** The uniforms of the steps that survive, and the pinned walk of the rest. */
        private final SharedSteps early;

        private final SharedSteps late;
        private final Shocks logUniforms;
        private final TerminalPayoffRows payoff;
        private final boolean hasLower = Arrays.stream(barrier.lower()).anyMatch(Double::isFinite);
        private final boolean hasUpper = Arrays.stream(barrier.upper()).anyMatch(Double::isFinite);
        private final SurvivalBound lower;
        private final SurvivalBound upper;
        private final double[] low;
        private final double[] high;
        private final double[] chance;

        Rowwise(Draws draws) {
            scratch = draws.scratch();
            early = new SharedSteps(earlyVariances, earlyShocks.open(draws, source, 0), this::toUniforms, draws)
                    .orFirstOn(design.early);
            late = new SharedSteps(lateVariances, lateShocks.open(draws, source, 0), this::addStep, draws)
                    .orFirstOn(design.late);
            logUniforms = new RotatedRows(draws.stream(source, Purpose.EXTREMES), scratch);
            payoff = new TerminalPayoffRows(barrier.difference(), deviation, scratch);
            lower = new SurvivalBound(1, late.stretchTo(lateVariances), scratch);
            upper = new SurvivalBound(-1, late.stretchTo(lateVariances), scratch);
            low = scratch.keptRow();
            high = scratch.keptRow();
            chance = scratch.keptRow();
        }

        @Override
        public void sample(double[] values) {
            Arrays.fill(values, 0);
            double[] w = scratch.row(0);
            double[] weights = scratch.row(1);
            if (design.survivalSteps > 0) survive(w, weights, values);
            payoff.startFrom(barrier.finalMean(), w);
            walk(w, weights, values);
            double[] integral = scratch.row(0);
            integrate(false, 1, integral);
            if (design.withControl) integrate(true, -1, integral);
            Rows.addProduct(1, weights, integral, values);
        }

        private void toUniforms(int step, double[] shocks, double[] before, double[] row) {
            scratch.normal().beyond(hasUpper ? -1 : 1, shocks, 0, row);
        }

        private void addStep(int step, double[] shocks, double[] before, double[] row) {
            scratch.kernels().step(before, 0, stepDeviations[design.survivalSteps + 1 + step], shocks, row);
        }

        /** Each step's normal goes through the quantile of the interval that survives, measured from its far end. */
        private void survive(double[] w, double[] weights, double[] values) {
            early.restart();
            NormalRows normal = scratch.normal();
            double side = hasUpper ? 1 : -1;
            double[] u = scratch.row();
            double[] far = scratch.row(0);
            for (int node = 1; node <= design.survivalSteps; node++) {
                double step = stepDeviations[node];
                double[] uniforms = early.row(node - 1);
                if (step > 0) {
                    Rows.affine(-1 / step, w, barrier.lower()[node] / step, low);
                    Rows.affine(-1 / step, w, barrier.upper()[node] / step, high);
                    normal.beyond(-side, hasUpper ? high : low, 0, chance);
                    if (hasUpper && hasLower) {
                        normal.cdf(low, far);
                        Rows.addScaled(-1, far, chance);
                    }
                    Rows.multiply(weights, chance, weights);
                    Rows.multiply(uniforms, chance, u);
                    Rows.addScaled(1, far, u);
                    normal.quantile(u, u);
                    Rows.addScaled(side * step, u, w);
                }
                Rows.step(values, barrier.earlier()[node], -barrier.earlier()[node], weights, values);
            }
        }

        private void walk(double[] w, double[] weights, double[] values) {
            late.restart();
            logUniforms.restart();
            lower.restart(w);
            upper.restart(w);
            for (int node = design.survivalSteps + 1; node <= barrier.steps(); node++) {
                double[] pinned = late.row(node - design.survivalSteps - 1);
                if (!barrier.monitors(node)) continue;
                double[] draws = design.withControl ? logUniforms.next() : pinned;
                if (hasLower) monitor(lower, barrier.lower()[node], control.lower(), node, pinned, draws);
                if (hasUpper) monitor(upper, barrier.upper()[node], control.upper(), node, pinned, draws);
                if (barrier.earlier()[node] != 0) addHitBy(barrier.earlier()[node], weights, values);
            }
        }

        private void monitor(
                SurvivalBound edge, double level, double controlToday, int node, double[] pinned, double[] draws) {
            double controlLevel = controlToday + control.slope() * barrier.clock()[node];
            double variance = stepDeviations[node] * stepDeviations[node];
            if (design.withControl && node > 1) {
                double spread = variance / 2 * inverses[node] * inverses[node - 1];
                edge.monitorWithControl(level, controlLevel, pinned, inverses[node], spread, draws);
                return;
            }
            edge.monitor(level, pinned, inverses[node]);
            if (design.withControl)
                edge.startControl(Math.abs(controlToday), controlLevel, pinned, inverses[1], variance, draws);
        }

        /** Adds an amount times the chance of a hit so far: that lost to the weights, and that outside the edges. */
        private void addHitBy(double amount, double[] weights, double[] values) {
            bounds(false);
            if (design.survivalSteps > 0) Rows.step(values, amount, -amount, weights, values);
            if (hasLower) {
                scratch.normal().beyond(-1, low, 0, chance);
                Rows.addProduct(amount, weights, chance, values);
            }
            if (hasUpper) {
                scratch.normal().beyond(1, high, 0, chance);
                Rows.addProduct(amount, weights, chance, values);
            }
        }

        private void integrate(boolean ofControl, double weight, double[] values) {
            bounds(ofControl);
            if (!design.onHit) {
                payoff.add(weight, low, high, values);
                return;
            }
            if (hasLower) payoff.add(-weight, scratch.row(Double.NEGATIVE_INFINITY), low, values);
            if (hasUpper) payoff.add(-weight, high, scratch.row(Double.POSITIVE_INFINITY), values);
        }

        private void bounds(boolean ofControl) {
            lower.bound(ofControl, low);
            upper.bound(ofControl, high);
            Rows.keepHighest(high, low);
        }
    }
}
