package dev.isopath.spark;

import dev.isopath.api.BookPart;
import dev.isopath.pricing.Settings;
import dev.isopath.pricing.Splitter;
import dev.isopath.spark.Tasks.Progress;
import dev.isopath.spark.Tasks.Share;
import dev.isopath.spark.Tasks.Tallied;
import dev.isopath.spark.Tasks.Waiting;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;

/** The driver's side of one book: it broadcasts the market, hands out tasks, and sees large trades through. */
final class Driver {
    private final JavaSparkContext context;
    private final Sizing sizing;
    private final Tasks tasks;

    private interface Task<A, R> extends Function<A, R>, Serializable {}

    Driver(SparkSession spark, Sizing sizing, SharedMarket market, Settings settings) {
        this.sizing = sizing;
        context = JavaSparkContext.fromSparkContext(spark.sparkContext());
        tasks = new Tasks(context.broadcast(market), settings, sizing.splitSteps());
    }

    Tasks tasks() {
        return tasks;
    }

    /** The outcome of every trade in some parts. */
    Outcomes price(List<BookPart> parts) {
        return finish(run(parts, tasks::start));
    }

    /** Runs all the trades that wait, together and round by round, and gathers every outcome. */
    Outcomes finish(List<Progress> started) {
        Outcomes outcomes = new Outcomes();
        for (List<Progress> latest = started; !latest.isEmpty(); ) {
            latest.forEach(progress -> outcomes.addAll(progress.outcomes()));
            List<Waiting> waiting = latest.stream()
                    .flatMap(progress -> progress.waiting().stream())
                    .toList();
            latest = run(tally(waiting), tasks::resume);
        }
        return outcomes;
    }

    private List<Tallied> tally(List<Waiting> waiting) {
        List<List<Share>> shares = waiting.stream()
                .map(trade -> trade.round().cut(sizing.pieces(trade.round(), waiting.size())).stream()
                        .map(piece -> new Share(trade.row(), piece))
                        .toList())
                .toList();
        Iterator<Splitter.Sums> sums = run(shares.stream().flatMap(List::stream).toList(), tasks::tally)
                .iterator();
        List<Tallied> tallied = new ArrayList<>();
        for (List<Share> own : shares) {
            tallied.add(new Tallied(
                    waiting.get(tallied.size()),
                    Stream.generate(sums::next).limit(own.size()).toList()));
        }
        return tallied;
    }

    /** One Spark task an argument, with the results in the same order. */
    private <A extends Serializable, R extends Serializable> List<R> run(List<A> arguments, Task<A, R> task) {
        if (arguments.isEmpty()) return List.of();
        return context
                .parallelize(arguments.stream().map(Parcel::new).toList(), arguments.size())
                .map(argument -> new Parcel<>(task.apply(argument.open())))
                .collect()
                .stream()
                .map(Parcel::open)
                .toList();
    }
}
