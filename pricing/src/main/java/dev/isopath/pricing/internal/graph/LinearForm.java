package dev.isopath.pricing.internal.graph;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A node as a constant plus multiples of nodes that are not themselves sums or multiples.
 *
 * @param terms the coefficient of each, none of them 0
 */
public record LinearForm(double constant, Map<Node, Double> terms) {
    public static LinearForm of(Node root) {
        List<Node> order = Graphs.inOrder(List.of(root), LinearForm::isLinear);
        Map<Node, Double> coefficients = new HashMap<>(Map.of(root, 1.0));
        for (int i = order.size() - 1; i >= 0; i--) {
            if (!(order.get(i) instanceof Operation operation) || !isLinear(operation)) continue;
            double coefficient = coefficients.getOrDefault(operation, 0.0);
            Node left = operation.left();
            Node right = operation.right();
            if (operation.operator() == Operator.ADD) {
                coefficients.merge(left, coefficient, Double::sum);
                coefficients.merge(right, coefficient, Double::sum);
            } else if (operation.operator() == Operator.MULTIPLY) {
                coefficients.merge(right, coefficient * ((Constant) left).value(), Double::sum);
            } else {
                coefficients.merge(left, coefficient / ((Constant) right).value(), Double::sum);
            }
        }
        double constant = 0;
        Map<Node, Double> terms = new LinkedHashMap<>();
        for (Node node : order) {
            double coefficient = coefficients.getOrDefault(node, 0.0);
            if (coefficient == 0 || (node instanceof Operation operation && isLinear(operation))) continue;
            if (node instanceof Constant number) constant += coefficient * number.value();
            else terms.put(node, coefficient);
        }
        return new LinearForm(constant, Collections.unmodifiableMap(terms));
    }

    private static boolean isLinear(Operation operation) {
        return switch (operation.operator()) {
            case ADD -> true;
            case MULTIPLY -> operation.left() instanceof Constant;
            case DIVIDE -> operation.right() instanceof Constant;
            default -> false;
        };
    }
}
