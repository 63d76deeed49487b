package dev.isopath.pricing.internal.graph;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Traversals of a graph. They use no recursion, since a payoff may chain tens of thousands of dates. */
public final class Graphs {
    private Graphs() {}

    /**
     * Every node that some roots reach, each after its operands.
     *
     * @param entered whether to look inside an operation; one that is not entered counts as a leaf
     */
    public static List<Node> inOrder(List<Node> roots, Predicate<Operation> entered) {
        Set<Node> done = new LinkedHashSet<>();
        Deque<Node> stack = new ArrayDeque<>(roots);
        while (!stack.isEmpty()) {
            Node node = stack.element();
            if (node instanceof Operation operation && !done.contains(node) && entered.test(operation)) {
                Node waiting = done.contains(operation.left()) ? operation.right() : operation.left();
                if (!done.contains(waiting)) {
                    stack.push(waiting);
                    continue;
                }
            }
            done.add(stack.pop());
        }
        return List.copyOf(done);
    }

    /** The nodes that the future still decides, and the realised ones that feed them directly. */
    public static List<Node> future(List<Node> roots) {
        return inOrder(roots, operation -> !operation.isRealised());
    }
}
