package dev.isopath.spark;

import dev.isopath.api.output.Column;
import dev.isopath.api.output.Layout;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.collection.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** Translates between Spark's tables and Isopath's. */
final class SparkTables {
    private SparkTables() {}

    /** Spark has no metadata for a table, so the first column carries the layout's, and each column its unit. */
    static StructType schema(Layout layout) {
        StructType schema = new StructType();
        for (Column column : layout.columns()) {
            MetadataBuilder metadata = new MetadataBuilder();
            if (schema.isEmpty()) layout.metadata().forEach(metadata::putString);
            if (!column.unit().isEmpty()) metadata.putString("unit", column.unit());
            schema = schema.add(column.name(), type(column), true, metadata.build());
        }
        return schema;
    }

    /** A table's rows, with each instant as the day and time that the session shows for it. */
    static JavaRDD<Row> rows(Dataset<Row> table) {
        String[] places = IntStream.range(0, table.columns().length)
                .mapToObj(at -> "c" + at)
                .toArray(String[]::new);
        Dataset<Row> renamed = table.toDF(places);
        for (int at = 0; at < places.length; at++) {
            if (table.schema().apply(at).dataType().equals(DataTypes.TimestampType)) {
                renamed =
                        renamed.withColumn(places[at], functions.col(places[at]).cast(DataTypes.TimestampNTZType));
            }
        }
        return renamed.javaRDD();
    }

    /** A row as the readers take it. */
    static List<@Nullable Object> values(Row row) {
        List<@Nullable Object> values = new ArrayList<>();
        for (int at = 0; at < row.size(); at++) {
            values.add(row.get(at) instanceof Seq<?> list ? CollectionConverters.asJava(list) : row.get(at));
        }
        return values;
    }

    private static DataType type(Column column) {
        return switch (column.type()) {
            case TEXT -> DataTypes.StringType;
            case LONG -> DataTypes.LongType;
            case DOUBLE -> DataTypes.DoubleType;
            case DATE -> DataTypes.DateType;
            case DOUBLE_LIST -> DataTypes.createArrayType(DataTypes.DoubleType, false);
        };
    }
}
