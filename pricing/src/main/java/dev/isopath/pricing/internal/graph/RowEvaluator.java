package dev.isopath.pricing.internal.graph;

import dev.isopath.engine.internal.kernel.Kernels;
import dev.isopath.engine.internal.kernel.Rows;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs graphs forwards on one thread's blocks of paths. A node is computed when it is first needed in a block, and its row is
 * reused once every node that reads it has been computed.
 */
public final class RowEvaluator {
    /** Gives the values of a node that the evaluator does not look into. */
    public interface Input {
        void fill(double[] out);
    }

    /** Says which nodes are inputs, and how each is read. */
    public interface Inputs {
        /** Whether an operation is computed here from its operands. */
        default boolean enters(Operation operation) {
            return true;
        }

        /** Whether a product with a row of zeros on its left skips its right operand. */
        default boolean skipsZeros() {
            return false;
        }

        /** Asked once for each input that is not a constant. */
        Input input(Node node);
    }

    private final Inputs inputs;
    private final Supplier<double[]> newRows;
    private final Supplier<Kernels> kernels;
    private final Map<Node, Cell> cells = new HashMap<>();
    private final Deque<Cell> stack = new ArrayDeque<>();
    private final Deque<double[]> free = new ArrayDeque<>();
    private long block;

    /** New rows must stay on loan until the next block starts. */
    public RowEvaluator(Inputs inputs, Supplier<double[]> newRows, Supplier<Kernels> kernels) {
        this.inputs = inputs;
        this.newRows = newRows;
        this.kernels = kernels;
    }

    /** Forgets the values and the rows of the block before. */
    public void startBlock() {
        block++;
        free.clear();
        stack.clear();
    }

    /** Prepares a node for evaluation. Its row lasts until the next block, and must not be written to. */
    public Supplier<double[]> output(Node root) {
        for (Node node : Graphs.inOrder(List.of(root), unseen -> !cells.containsKey(unseen) && inputs.enters(unseen))) {
            if (!cells.containsKey(node)) cells.put(node, new Cell(node));
        }
        Cell cell = cell(root);
        cell.isOutput = true;
        return () -> evaluate(cell);
    }

    private Cell cell(Node node) {
        return Objects.requireNonNull(cells.get(node));
    }

    /** An input may itself ask for an output, so only the part of the stack above this call's start is worked on. */
    private double[] evaluate(Cell root) {
        int start = stack.size();
        if (!root.isReady()) stack.push(root);
        while (stack.size() > start) {
            Cell waiting = stack.element().compute();
            if (waiting == null) stack.pop();
            else stack.push(waiting);
        }
        return root.row;
    }

    private static boolean isZero(double[] row) {
        for (double value : row) {
            if (value != 0) return false;
        }
        return true;
    }

    /** One node's place in the evaluation. */
    private final class Cell {
        private static final double[] NO_ROW = {};

        private final Node node;
        private final @Nullable Input input;
        private final List<Cell> operands;
        private int readers;
        private int readersLeft;
        private boolean isOutput;
        private long computedIn = -1;
        private double[] row = NO_ROW;

        Cell(Node node) {
            this.node = node;
            if (node instanceof Operation operation && inputs.enters(operation)) {
                input = null;
                // A constant that is added or multiplied needs no row.
                operands = operation.isAffine()
                        ? List.of(cell(operation.right()))
                        : List.of(cell(operation.left()), cell(operation.right()));
                operands.forEach(operand -> operand.readers++);
            } else {
                input = node instanceof Constant constant
                        ? out -> Arrays.fill(out, constant.value())
                        : inputs.input(node);
                operands = List.of();
            }
        }

        boolean isReady() {
            return computedIn == block;
        }

        /** Computes the row, or gives an operand that must be computed first. */
        @Nullable
        Cell compute() {
            if (input != null) {
                input.fill(takeRow());
                computedIn = block;
                return null;
            }
            Operation operation = (Operation) node;
            Cell first = operands.get(0);
            Cell last = operands.get(operands.size() - 1);
            if (!first.isReady()) return first;
            if (inputs.skipsZeros() && operation.operator() == Operator.MULTIPLY && isZero(first.row)) {
                Arrays.fill(takeRow(), 0);
                computedIn = block;
                return null;
            }
            if (!last.isReady()) return last;
            if (operands.size() == 2) {
                operation.operator().apply(first.row, last.row, takeRow(), kernels);
            } else {
                double constant = ((Constant) operation.left()).value();
                boolean adds = operation.operator() == Operator.ADD;
                Rows.affine(adds ? 1 : constant, first.row, adds ? constant : 0, takeRow());
            }
            computedIn = block;
            for (int i = 0; i < operands.size(); i++) operands.get(i).release();
            return null;
        }

        private double[] takeRow() {
            row = free.isEmpty() ? newRows.get() : free.pop();
            readersLeft = readers;
            return row;
        }

        private void release() {
            if (--readersLeft != 0 || isOutput) return;
            free.push(row);
            computedIn = -1;
        }
    }
}
