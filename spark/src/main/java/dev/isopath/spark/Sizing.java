package dev.isopath.spark;

import dev.isopath.api.InputException;
import dev.isopath.pricing.Splitter;
import org.apache.spark.sql.SparkSession;

/**
 * How finely work is cut up, which changes only the speed.
 *
 * @param parts the tasks that rows or paths are divided among
 * @param splitSteps the path-steps in one round of a trade above which that round is split
 */
record Sizing(int cores, int parts, double splitSteps) {
    /** Enough that the last task to end keeps few cores waiting. */
    static final int TASKS_PER_CORE = 16;

    private static final int MAX_ROWS_PER_PART = 1000;

    /** About a second of one core. */
    private static final double SPLIT_STEPS = 1 << 28;

    /** The sizing for so many rows at once. A trade is worth splitting only if it is large beside a part of them. */
    static Sizing of(SparkSession spark, long rows) {
        int cores = spark.sparkContext().defaultParallelism();
        int parts = (int) setting(spark, "spark.isopath.partitions", (double) TASKS_PER_CORE * cores);
        double usual = SPLIT_STEPS * Math.max(1, (double) rows / ((double) TASKS_PER_CORE * cores));
        return new Sizing(cores, parts, setting(spark, "spark.isopath.splitSteps", usual));
    }

    int rowsPerPart(long rows) {
        return (int) Math.max(1, Math.min(MAX_ROWS_PER_PART, (rows + parts - 1) / parts));
    }

    /** How many pieces to cut a round into, while so many trades wait. None need be far below the size that is split. */
    int pieces(Splitter.Round round, int waiting) {
        return (int) Math.max(1, Math.min((double) parts / waiting, 8 * round.steps() / splitSteps));
    }

    private static double setting(SparkSession spark, String name, double usual) {
        String text = spark.conf().get(name, Double.toString(usual));
        try {
            double value = Double.parseDouble(text);
            if (value >= 1) return value;
        } catch (NumberFormatException notANumber) {
            // Refused below, with the remedy.
        }
        throw new InputException(name + " is " + text + ": it must be a number from 1 up");
    }
}
