package dev.isopath.pricing.internal.smile;

import java.util.function.UnaryOperator;
import org.hipparchus.linear.Array2DRowRealMatrix;
import org.hipparchus.linear.ArrayRealVector;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.linear.RealVector;
import org.hipparchus.optim.nonlinear.vector.leastsquares.LeastSquaresBuilder;
import org.hipparchus.optim.nonlinear.vector.leastsquares.LevenbergMarquardtOptimizer;
import org.hipparchus.optim.nonlinear.vector.leastsquares.ValueAndJacobianFunction;
import org.hipparchus.util.Pair;

/** Hipparchus's Levenberg-Marquardt, with slopes from differences. The parameters must be of the order of 1. */
final class LeastSquares implements ValueAndJacobianFunction {
    private static final double NUDGE = 1e-6;
    private static final int MOST_ITERATIONS = 60;

    private final UnaryOperator<double[]> residuals;

    private LeastSquares(UnaryOperator<double[]> residuals) {
        this.residuals = residuals;
    }

    /** The parameters with the least sum of squared residuals, searched for from a start. */
    static double[] minimise(UnaryOperator<double[]> residuals, double[] start) {
        return new LevenbergMarquardtOptimizer()
                .withInitialStepBoundFactor(0.5)
                .withCostRelativeTolerance(1e-8)
                .withParameterRelativeTolerance(1e-7)
                .optimize(new LeastSquaresBuilder()
                        .model(new LeastSquares(residuals))
                        .target(new double[residuals.apply(start).length])
                        .start(start)
                        .lazyEvaluation(true)
                        .checker((iteration, before, after) -> iteration >= MOST_ITERATIONS)
                        .maxIterations(Integer.MAX_VALUE)
                        .maxEvaluations(Integer.MAX_VALUE)
                        .build())
                .getPoint()
                .toArray();
    }

    @Override
    public RealVector computeValue(double[] point) {
        return new ArrayRealVector(residuals.apply(point), false);
    }

    @Override
    public RealMatrix computeJacobian(double[] point) {
        double[] base = residuals.apply(point);
        double[][] slopes = new double[base.length][point.length];
        for (int parameter = 0; parameter < point.length; parameter++) {
            double[] nudged = point.clone();
            nudged[parameter] += NUDGE;
            double[] moved = residuals.apply(nudged);
            for (int i = 0; i < base.length; i++) slopes[i][parameter] = (moved[i] - base[i]) / NUDGE;
        }
        return new Array2DRowRealMatrix(slopes, false);
    }

    @Override
    public Pair<RealVector, RealMatrix> value(RealVector point) {
        return new Pair<>(computeValue(point.toArray()), computeJacobian(point.toArray()));
    }
}
