package dev.isopath.pricing.internal.graph;

import org.jspecify.annotations.Nullable;

/** An operator applied to two nodes. One that takes a single operand has it on both sides. */
public final class Operation extends Node {
    private final Operator operator;
    private final Node left;
    private final Node right;

    private Operation(Operator operator, Node left, Node right) {
        super(
                operator.range(left.range(), right.range()),
                left.isRealised() && right.isRealised(),
                operator == Operator.ABOVE || (left.isDiscrete() && right.isDiscrete()));
        this.operator = operator;
        this.left = left;
        this.right = right;
    }

    /** The operation as written, so that on fixings it rounds as the term sheet does. */
    static Node of(Operator operator, Node left, Node right) {
        return left instanceof Constant a && right instanceof Constant b
                ? new Constant(operator.apply(a.value(), b.value()))
                : new Operation(operator, left, right);
    }

    /**
     * The operation in normal form. What the operands' ranges decide is folded away, and the realised parts of a sum, a product
     * or an extreme are gathered on its left. So (past + future) - strike becomes (past - strike) + future, and a trade carries
     * as few numbers as it can from its past into its future.
     */
    public static Node simplified(Operator operator, Node left, Node right) {
        if (left instanceof Constant && right instanceof Constant) return of(operator, left, right);
        boolean swap = right instanceof Constant || (right.isRealised() && !left.isRealised());
        if (operator.isAssociative() && swap) return simplified(operator, right, left);
        Node decided = decided(operator, left, right);
        if (decided != null) return decided;
        if (operator.isAssociative() && !right.isRealised()) {
            if (right instanceof Operation inner && inner.hasRealisedPart(operator)) {
                return left.isRealised()
                        ? simplified(operator, simplified(operator, left, inner.left), inner.right)
                        : simplified(operator, inner.left, simplified(operator, left, inner.right));
            }
            if (left instanceof Operation inner && inner.hasRealisedPart(operator)) {
                return simplified(operator, inner.left, simplified(operator, inner.right, right));
            }
        }
        if (operator == Operator.MULTIPLY
                && left instanceof Constant
                && right instanceof Operation sum
                && sum.hasRealisedPart(Operator.ADD)) {
            return simplified(
                    Operator.ADD, simplified(operator, left, sum.left), simplified(operator, left, sum.right));
        }
        return new Operation(operator, left, right);
    }

    public Operator operator() {
        return operator;
    }

    public Node left() {
        return left;
    }

    public Node right() {
        return right;
    }

    /** Whether it only adds a constant, or multiplies by one. */
    public boolean isAffine() {
        return left instanceof Constant && (operator == Operator.ADD || operator == Operator.MULTIPLY);
    }

    /** Whether it applies an operator to a realised node and one that the future decides. */
    public boolean hasRealisedPart(Operator wanted) {
        return operator == wanted && left.isRealised() && !right.isRealised();
    }

    /** The result where it is one of the operands or a constant, whatever the paths do. */
    private static @Nullable Node decided(Operator operator, Node left, Node right) {
        Interval a = left.range();
        Interval b = right.range();
        return switch (operator) {
            case ADD -> Constant.is(left, 0) ? right : null;
            case MULTIPLY -> Constant.is(left, 0) ? left : Constant.is(left, 1) ? right : null;
            case MAX -> a.high() <= b.low() ? right : b.high() <= a.low() ? left : null;
            case MIN -> a.low() >= b.high() ? right : b.low() >= a.high() ? left : null;
            case ABOVE -> a.isAbove(b) ? Constant.ONE : a.high() <= b.low() ? Constant.ZERO : null;
            default -> null;
        };
    }
}
