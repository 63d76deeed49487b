package dev.isopath.pricing.internal.path;

import dev.isopath.pricing.internal.graph.Node;
import dev.isopath.pricing.internal.graph.RowEvaluator;
import java.util.List;

/** Where the paths of a nested simulation come from: each has the past of one scenario, and starts from its prices. */
public interface OuterScenarios {
    /** Gives a realised node's value on each path. */
    RowEvaluator.Input realised(Node node);

    /** Overwrites each asset's first log price, and the rows of the model's state. */
    void start(double[][] logs, List<double[]> modelState);
}
