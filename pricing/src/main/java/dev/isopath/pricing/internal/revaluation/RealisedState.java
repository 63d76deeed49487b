package dev.isopath.pricing.internal.revaluation;

import dev.isopath.engine.internal.random.Draws;
import dev.isopath.pricing.internal.contract.Basket;
import dev.isopath.pricing.internal.contract.Observable;
import dev.isopath.pricing.internal.contract.Window;
import dev.isopath.pricing.internal.graph.Node;
import dev.isopath.pricing.internal.graph.RowEvaluator;
import dev.isopath.pricing.internal.graph.Statistic;
import dev.isopath.pricing.internal.path.PathReader;
import dev.isopath.pricing.internal.path.PathSpace;
import java.util.List;
import java.util.function.Supplier;

/** What one thread's block of scenarios has realised. Rows have one element a scenario, and must not be written to. */
final class RealisedState {
    private final ScenarioReplay replay;
    private final PathReader reader;
    private final RowEvaluator rows;

    RealisedState(PathSpace space, ScenarioReplay replay, Draws draws) {
        this.replay = replay;
        reader = new PathReader(space, draws, replay);
        rows = new RowEvaluator(
                node -> reader.input((Observable) node), draws.scratch()::row, draws.scratch()::kernels);
    }

    void startBlock(int block) {
        replay.load(block);
        reader.startBlock();
        rows.startBlock();
    }

    /** Gives a realised node's row in whichever block is current. */
    Supplier<double[]> of(Node node) {
        return rows.output(node);
    }

    /** The same for an asset's price on a date of revaluation. */
    Supplier<double[]> prices(int asset, double time) {
        return of(Observable.of(Statistic.PRICE, Window.at(Basket.of(asset), time)));
    }

    List<double[]> modelState(int date) {
        return replay.stateOn(date);
    }
}
