package dev.isopath.pricing.internal.graph;

import static dev.isopath.engine.internal.kernel.Rows.LANES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.isopath.engine.internal.kernel.Kernels;
import dev.isopath.engine.internal.kernel.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.DoubleBinaryOperator;
import org.junit.jupiter.api.Test;

/** The graph's algebra and its readers, on leaves that stand for any prices. */
class GraphTest {
    private static final class Leaf extends Node {
        private final double[] row = new double[LANES];

        Leaf(long seed) {
            super(Interval.NOT_NEGATIVE, false, false);
            SplittableRandom random = new SplittableRandom(seed);
            Arrays.setAll(row, path -> random.nextDouble(0.5, 2));
        }
    }

    private final Leaf x = new Leaf(1);
    private final Leaf y = new Leaf(2);
    private int rowsTaken;

    private double[] evaluate(Node node) {
        RowEvaluator rows = new RowEvaluator(
                leaf -> out -> Rows.copy(((Leaf) leaf).row, out),
                () -> {
                    rowsTaken++;
                    return Rows.create();
                },
                Kernels::new);
        return rows.output(node).get();
    }

    private static Node normal(Node node) {
        return new Rewriter(any -> null).apply(node);
    }

    private void assertGives(Node node, DoubleBinaryOperator formula) {
        for (Node form : List.of(node, normal(node))) {
            double[] found = evaluate(form);
            for (int p = 0; p < LANES; p++)
                assertThat(found[p]).isCloseTo(formula.applyAsDouble(x.row[p], y.row[p]), within(1e-13));
        }
    }

    @Test
    void everyOperationGivesWhatItsFormulaDoes() {
        assertGives(x.plus(2).minus(y).times(3).minus(1), (a, b) -> (a + 2 - b) * 3 - 1);
        assertGives(x.times(y).dividedBy(y.plus(1)).dividedBy(4), (a, b) -> a * b / (b + 1) / 4);
        assertGives(x.max(y).min(1.5).max(0.9), (a, b) -> Math.max(Math.min(Math.max(a, b), 1.5), 0.9));
        assertGives(x.minus(y).abs().sqrt().plus(x.log()).exp(), (a, b) -> a * Math.exp(Math.sqrt(Math.abs(a - b))));
        assertGives(x.above(y).or(y.atMost(1)).choose(x, y.times(-1)), (a, b) -> a > b || b <= 1 ? a : -b);
        assertGives(x.when(x.atLeast(1).and(y.below(1).not())), (a, b) -> a >= 1 && b >= 1 ? a : 0);
    }

    @Test
    void aTieIsAtLeastAndAtMostButNeitherAboveNorBelow() {
        assertThat(evaluate(x.atLeast(x).and(x.atMost(x)))).containsOnly(1);
        assertThat(evaluate(x.above(x).or(x.below(x)))).containsOnly(0);
    }

    @Test
    void aValueThatIsNotANumberIsNeverTurnedIntoOne() {
        assertThat(evaluate(x.times(-1).log().above(0))[0]).isNaN();
        assertThat(((Constant) new Constant(-1).sqrt().above(0)).value()).isNaN();
    }

    @Test
    void randomGraphsKeepTheirValuesInNormalFormAndStayInTheirRanges() {
        SplittableRandom random = new SplittableRandom(1);
        List<Operator> operators = List.of(Operator.ADD, Operator.MULTIPLY, Operator.MAX, Operator.MIN);
        for (int trial = 0; trial < 300; trial++) {
            List<Node> nodes = new ArrayList<>(
                    List.of(x, y, Constant.ZERO, Constant.ONE, new Constant(-1.25), new Constant(0.75)));
            for (int i = 0; i < 8; i++) {
                Node right = nodes.get(random.nextInt(nodes.size()));
                Node last = nodes.get(i == 0 ? 0 : nodes.size() - 1);
                Operator operator = operators.get(random.nextInt(operators.size()));
                nodes.add(
                        random.nextBoolean()
                                ? Operation.of(operator, last, right)
                                : Operation.of(operator, right, last));
            }
            Node graph = nodes.get(nodes.size() - 1);
            double[] expected = evaluate(graph);
            Node rewritten = normal(graph);
            double[] found = evaluate(rewritten);
            for (int p = 0; p < LANES; p += 16) {
                assertThat(found[p]).isCloseTo(expected[p], within(1e-12 * (1 + Math.abs(expected[p]))));
                assertThat(found[p])
                        .isBetween(
                                rewritten.range().low() - 1e-12,
                                rewritten.range().high() + 1e-12);
            }
        }
    }

    @Test
    void aLongChainNeedsNoStackAndAFewRows() {
        Node sum = x;
        for (int i = 0; i < 50_000; i++) sum = sum.plus(y).max(x);
        assertThat(evaluate(normal(sum))[7]).isCloseTo(x.row[7] + 50_000 * y.row[7], within(1e-6));
        assertThat(rowsTaken).isLessThan(6);
    }

    @Test
    void whatTheRangesDecideIsFoldedAway() {
        assertThat(Constant.is(normal(new Constant(-3).minus(x).max(0)), 0)).isTrue();
        assertThat(normal(x.max(0))).isSameAs(x);
        assertThat(Constant.is(normal(x.atLeast(0)), 1)).isTrue();
        assertThat(Constant.is(normal(x.atLeast(Double.POSITIVE_INFINITY)), 0)).isTrue();
    }

    @Test
    void aFalseConditionLeavesItsValueUnread() {
        Rewriter rewriter = new Rewriter(node -> {
            if (node == y) throw new AssertionError("read");
            return node == x ? new Constant(0.5) : null;
        });
        assertThat(Constant.is(rewriter.apply(y.when(x.above(1))), 0)).isTrue();
    }

    @Test
    void aLinearFormCollectsSharedTermsOnce() {
        Node doubled = x;
        for (int i = 0; i < 60; i++) doubled = doubled.plus(doubled);
        Node option = y.max(1);
        LinearForm form =
                LinearForm.of(doubled.plus(3).minus(option.dividedBy(4)).plus(y).minus(y));
        assertThat(form.constant()).isEqualTo(3);
        assertThat(form.terms()).isEqualTo(Map.of(x, 0x1p60, option, -0.25));
    }
}
