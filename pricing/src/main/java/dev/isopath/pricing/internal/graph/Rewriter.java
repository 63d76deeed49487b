package dev.isopath.pricing.internal.graph;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Rebuilds a graph in normal form with some nodes replaced. A node that several others share is rebuilt once. */
public final class Rewriter {
    /** Gives what takes a node's place, or null to rebuild it from its operands. */
    public interface Rule {
        @Nullable
        Node replacement(Node node);
    }

    /** Told of each operation whose operands have both become constants. */
    public interface Listener {
        void folded(Operator operator, double left, double right);
    }

    private final Rule rule;
    private final Listener listener;
    private final Map<Node, Node> rebuilt = new HashMap<>();

    public Rewriter(Rule rule) {
        this(rule, (operator, left, right) -> {});
    }

    public Rewriter(Rule rule, Listener listener) {
        this.rule = rule;
        this.listener = listener;
    }

    /** A product whose left operand becomes 0 never visits its right one, which may then lack its fixings. */
    public Node apply(Node root) {
        Deque<Node> stack = new ArrayDeque<>(List.of(root));
        while (!stack.isEmpty()) {
            Node node = stack.element();
            Node result = rebuilt.containsKey(node) ? rebuilt.get(node) : rule.replacement(node);
            if (result == null) result = node instanceof Operation operation ? rebuild(operation, stack) : node;
            if (result != null) rebuilt.put(stack.pop(), result);
        }
        return Objects.requireNonNull(rebuilt.get(root));
    }

    /** Null if an operand must be rebuilt first, which is then on the stack. */
    private @Nullable Node rebuild(Operation operation, Deque<Node> stack) {
        Node left = rebuilt.get(operation.left());
        Node right = rebuilt.get(operation.right());
        if (left != null && operation.operator() == Operator.MULTIPLY && Constant.is(left, 0)) return left;
        if (left == null || right == null) {
            stack.push(left == null ? operation.left() : operation.right());
            return null;
        }
        if (left instanceof Constant a && right instanceof Constant b) {
            listener.folded(operation.operator(), a.value(), b.value());
        }
        return Operation.simplified(operation.operator(), left, right);
    }
}
