package dev.isopath.spark;

import com.google.common.collect.AbstractIterator;
import dev.isopath.api.InputException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Numbers a Dataset's rows from 0, in the order in which they first came, so that each keeps its number whatever Spark
 * computes again.
 *
 * <p>A position is no identity: a repeated task may give its rows in another order, and {@code zipWithIndex} would then
 * put some rows under two numbers and others under none. So rows are first partitioned and sorted by a digest of their
 * cells, which gives the same sequence whatever their order was. The driver ranks their first positions once, and from
 * then on the n-th row of a sorted partition has the n-th number of that partition's list.
 *
 * @param rows each under its number
 */
record RowNumbers(JavaPairRDD<Integer, Row> rows, int count) {
    /** A position holds the source's partition above this many bits, and the offset within it below. */
    private static final int OFFSET_BITS = 32;

    /** Reads the source once, now. */
    static RowNumbers of(JavaRDD<Row> source, int partitions) {
        JavaPairRDD<String, Tuple2<Long, Row>> sorted = JavaPairRDD.fromJavaRDD(
                        source.mapPartitionsWithIndex(RowNumbers::byDigest, false))
                .repartitionAndSortWithinPartitions(new HashPartitioner(partitions));
        List<FirstRead> reads =
                sorted
                        .mapPartitions(rows ->
                                List.of(new Serialized<>(FirstRead.of(rows))).iterator())
                        .collect()
                        .stream()
                        .map(Serialized::open)
                        .toList();
        long count = reads.stream().mapToLong(read -> read.positions.length).sum();
        if (count > Integer.MAX_VALUE) throw new InputException("the book has over 2^31 rows: split it");

        Broadcast<int[][]> numbers =
                JavaSparkContext.fromSparkContext(source.context()).broadcast(rank(reads));
        long[] checksums = reads.stream().mapToLong(read -> read.checksum).toArray();
        return new RowNumbers(
                JavaPairRDD.fromJavaRDD(sorted.mapPartitionsWithIndex(
                        (partition, rows) -> numbered(rows, numbers.value()[partition], checksums[partition]), false)),
                (int) count);
    }

    private static Iterator<Tuple2<String, Tuple2<Long, Row>>> byDigest(int partition, Iterator<Row> rows) {
        return new AbstractIterator<>() {
            private long position = (long) partition << OFFSET_BITS;

            @Override
            protected @Nullable Tuple2<String, Tuple2<Long, Row>> computeNext() {
                if (!rows.hasNext()) return endOfData();
                Row row = rows.next();
                return new Tuple2<>(
                        DigestUtils.sha256Hex(text(SparkTables.values(row))), new Tuple2<>(position++, row));
            }
        };
    }

    /** Equal for equal cells. The lengths keep the end of one cell from passing for the start of the next. */
    private static String text(@Nullable Object value) {
        if (value == null) return "";
        if (value instanceof byte[] bytes) return HexFormat.of().formatHex(bytes);
        if (!(value instanceof List<?> cells)) return value.toString();
        return cells.stream()
                .map(RowNumbers::text)
                .map(cell -> cell.length() + ":" + cell)
                .collect(Collectors.joining());
    }

    /** The rank of each position among all. Positions from two attempts at a task may tie, and still get two ranks. */
    private static int[][] rank(List<FirstRead> reads) {
        long[] positions = reads.stream()
                .flatMapToLong(read -> Arrays.stream(read.positions))
                .toArray();
        int[] inOrder = IntStream.range(0, positions.length)
                .boxed()
                .sorted(Comparator.comparingLong(at -> positions[at]))
                .mapToInt(at -> at)
                .toArray();
        int[] ranks = new int[positions.length];
        for (int rank = 0; rank < inOrder.length; rank++) ranks[inOrder[rank]] = rank;
        List<int[]> byPartition = new ArrayList<>();
        int from = 0;
        for (FirstRead read : reads) {
            byPartition.add(Arrays.copyOfRange(ranks, from, from + read.positions.length));
            from += read.positions.length;
        }
        return byPartition.toArray(int[][]::new);
    }

    /** Fails the task, so that none of its output is used, unless these are the rows that were given the numbers. */
    private static Iterator<Tuple2<Integer, Row>> numbered(
            Iterator<Tuple2<String, Tuple2<Long, Row>>> rows, int[] numbers, long expectedChecksum) {
        return new AbstractIterator<>() {
            private int done;
            private long checksum;

            @Override
            protected @Nullable Tuple2<Integer, Row> computeNext() {
                if (rows.hasNext() && done < numbers.length) {
                    Tuple2<String, Tuple2<Long, Row>> row = rows.next();
                    checksum += leadingBits(row._1());
                    return new Tuple2<>(numbers[done++], row._2()._2());
                }
                if (rows.hasNext() || checksum != expectedChecksum) {
                    throw new InputException("the Dataset gave other rows when Spark read it again after a failure:"
                            + " save or checkpoint it, and price that copy");
                }
                return endOfData();
            }
        };
    }

    private static long leadingBits(String digest) {
        return HexFormat.fromHexDigitsToLong(digest, 0, 2 * Long.BYTES);
    }

    /** Where the rows of one sorted partition were in the source, and the sum of their digests. */
    private static final class FirstRead implements Serializable {
        private static final long serialVersionUID = 1L;

        private final long[] positions;
        private final long checksum;

        private FirstRead(long[] positions, long checksum) {
            this.positions = positions;
            this.checksum = checksum;
        }

        static FirstRead of(Iterator<Tuple2<String, Tuple2<Long, Row>>> rows) {
            LongStream.Builder positions = LongStream.builder();
            long checksum = 0;
            while (rows.hasNext()) {
                Tuple2<String, Tuple2<Long, Row>> row = rows.next();
                positions.add(row._2()._1());
                checksum += leadingBits(row._1());
            }
            return new FirstRead(positions.build().toArray(), checksum);
        }
    }
}
