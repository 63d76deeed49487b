package dev.isopath.pricing.internal.smile;

import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.hipparchus.linear.Array2DRowRealMatrix;
import org.hipparchus.linear.ArrayRealVector;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.linear.RealVector;
import org.hipparchus.optim.nonlinear.vector.leastsquares.LeastSquaresBuilder;
import org.hipparchus.optim.nonlinear.vector.leastsquares.LevenbergMarquardtOptimizer;
import org.hipparchus.optim.nonlinear.vector.leastsquares.ValueAndJacobianFunction;
import org.hipparchus.util.Pair;

/**
 * A problem for Hipparchus's Levenberg-Marquardt optimiser. The parameters must be of the order of 1.
 *
 * @param jacobian by residual and parameter
 */
record LeastSquares(UnaryOperator<double[]> residuals, Function<double[], double[][]> jacobian)
        implements ValueAndJacobianFunction {
    private static final double BUMP = 1e-6;
    private static final int MOST_ITERATIONS = 60;

    /** The Jacobian by forward differences. */
    static double[][] differences(UnaryOperator<double[]> residuals, double[] point) {
        double[] base = residuals.apply(point);
        double[][] jacobian = new double[base.length][point.length];
        for (int parameter = 0; parameter < point.length; parameter++) {
            double[] bumped = point.clone();
            bumped[parameter] += BUMP;
            double[] moved = residuals.apply(bumped);
            for (int i = 0; i < base.length; i++) jacobian[i][parameter] = (moved[i] - base[i]) / BUMP;
        }
        return jacobian;
    }

    /** The parameters with the least sum of squared residuals, to a relative tolerance. */
    double[] minimise(double[] start, double tolerance) {
        return new LevenbergMarquardtOptimizer()
                .withInitialStepBoundFactor(0.5)
                .withCostRelativeTolerance(tolerance)
                .withParameterRelativeTolerance(tolerance / 10)
                .optimize(new LeastSquaresBuilder()
                        .model(this)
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
        return new Array2DRowRealMatrix(jacobian.apply(point), false);
    }

    @Override
    public Pair<RealVector, RealMatrix> value(RealVector point) {
        return new Pair<>(computeValue(point.toArray()), computeJacobian(point.toArray()));
    }
}
