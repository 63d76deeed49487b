package dev.isopath.spark;

import dev.isopath.api.BookPart;
import dev.isopath.pricing.Settings;
import dev.isopath.pricing.Splitter;
import dev.isopath.spark.PricingTasks.FinishedRound;
import dev.isopath.spark.PricingTasks.PartResult;
import dev.isopath.spark.PricingTasks.PathRange;
import dev.isopath.spark.PricingTasks.SplitTrade;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.SparkSession;
import scala.Function1;
import scala.reflect.ClassTag;
import scala.runtime.BoxedUnit;

/** The driver's side of one book: it broadcasts the market, submits tasks, and runs large trades in rounds. */
final class TaskCoordinator {
    private final JavaSparkContext context;
    private final Sizing sizing;
    private final PricingTasks tasks;

    private interface Task<A, R> extends Function<A, R>, Serializable {}

    private interface PartitionTask<A, R> extends Function1<scala.collection.Iterator<A>, R>, Serializable {}

    TaskCoordinator(SparkSession spark, Sizing sizing, SharedMarket market, Settings settings) {
        this.sizing = sizing;
        context = JavaSparkContext.fromSparkContext(spark.sparkContext());
        tasks = new PricingTasks(context.broadcast(market), settings, sizing.splitSteps());
    }

    PricingTasks tasks() {
        return tasks;
    }

    /**
     * The outcome of every trade in some parts.
     *
     * @param pricedTrades is told how many trades each task has finished, as it ends, on a thread of Spark's
     */
    Outcomes price(List<BookPart> parts, IntConsumer pricedTrades) {
        Consumer<PartResult> count =
                result -> pricedTrades.accept(result.outcomes().size());
        return finish(run(parts, tasks::start, count), count);
    }

    /** Runs all the trades that wait, together and round by round, and gathers every outcome. */
    Outcomes finish(List<PartResult> started) {
        return finish(started, result -> {});
    }

    private Outcomes finish(List<PartResult> started, Consumer<PartResult> onResult) {
        Outcomes outcomes = new Outcomes();
        for (List<PartResult> latest = started; !latest.isEmpty(); ) {
            latest.forEach(result -> outcomes.addAll(result.outcomes()));
            List<SplitTrade> waiting =
                    latest.stream().flatMap(result -> result.waiting().stream()).toList();
            latest = run(simulate(waiting), tasks::resume, onResult);
        }
        return outcomes;
    }

    private List<FinishedRound> simulate(List<SplitTrade> waiting) {
        List<List<PathRange>> ranges = waiting.stream()
                .map(trade -> trade.round().cut(sizing.pieces(trade.round(), waiting.size())).stream()
                        .map(piece -> new PathRange(trade.row(), piece))
                        .toList())
                .toList();
        Iterator<Splitter.Sums> sums = run(ranges.stream().flatMap(List::stream).toList(), tasks::simulate, sum -> {})
                .iterator();
        List<FinishedRound> finished = new ArrayList<>();
        for (List<PathRange> own : ranges) {
            finished.add(new FinishedRound(
                    waiting.get(finished.size()),
                    Stream.generate(sums::next).limit(own.size()).toList()));
        }
        return finished;
    }

    /** One Spark task an argument. Each result goes to the listener as it arrives, and all are returned in order. */
    private <A extends Serializable, R extends Serializable> List<R> run(
            List<A> arguments, Task<A, R> task, Consumer<R> listener) {
        if (arguments.isEmpty()) return List.of();
        RDD<Serialized<A>> partitions = context.parallelize(
                        arguments.stream().map(Serialized::new).toList(), arguments.size())
                .rdd();
        PartitionTask<Serialized<A>, Serialized<R>> work =
                argument -> new Serialized<>(task.apply(argument.next().open()));
        SortedMap<Integer, R> results = new ConcurrentSkipListMap<>();
        context.sc()
                .runJob(
                        partitions,
                        work,
                        (Object index, Serialized<R> serialized) -> {
                            R result = serialized.open();
                            results.put((Integer) index, result);
                            listener.accept(result);
                            return BoxedUnit.UNIT;
                        },
                        ClassTag.apply(Serialized.class));
        return List.copyOf(results.values());
    }
}
