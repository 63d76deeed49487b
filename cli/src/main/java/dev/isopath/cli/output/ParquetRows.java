package dev.isopath.cli.output;

import dev.isopath.api.output.Batch;
import dev.isopath.api.output.Column;
import dev.isopath.api.output.Layout;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.conf.ParquetConfiguration;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;

/** Turns a layout into a Parquet schema, and the row of a batch that has a given index into a record. */
@SuppressWarnings("NullAway.Init") // Parquet gives the consumer, and the sink the batch, before any row is written.
final class ParquetRows extends WriteSupport<Integer> {
    private final Layout layout;
    private RecordConsumer out;
    private Batch batch;

    ParquetRows(Layout layout) {
        this.layout = layout;
    }

    void takeFrom(Batch batch) {
        this.batch = batch;
    }

    @Override
    @SuppressWarnings("deprecation") // Deprecated, yet abstract.
    public WriteContext init(Configuration configuration) {
        return init(new PlainParquetConfiguration());
    }

    @Override
    public WriteContext init(ParquetConfiguration configuration) {
        List<Type> fields = layout.columns().stream().map(ParquetRows::field).toList();
        return new WriteContext(new MessageType("isopath", fields), layout.metadata());
    }

    @Override
    public void prepareForWrite(RecordConsumer consumer) {
        out = consumer;
    }

    @Override
    public void write(Integer index) {
        int row = index;
        out.startMessage();
        for (int c = 0; c < layout.columns().size(); c++) {
            if (batch.isNull(c, row)) continue;
            Column column = layout.columns().get(c);
            out.startField(column.name(), c);
            switch (column.type()) {
                case TEXT -> out.addBinary(Binary.fromString(batch.texts(c)[row]));
                case LONG -> out.addLong(batch.longs(c)[row]);
                case DOUBLE -> out.addDouble(batch.doubles(c)[row]);
                case DATE -> out.addInteger(Math.toIntExact(batch.dates(c)[row].toEpochDay()));
                case DOUBLE_LIST -> writeList(batch.lists(c)[row]);
            }
            out.endField(column.name(), c);
        }
        out.endMessage();
    }

    /** Parquet's standard list has three levels: the column, a repeated group, and its one element. */
    private void writeList(double[] values) {
        out.startGroup();
        if (values.length > 0) {
            out.startField("list", 0);
            for (double value : values) {
                out.startGroup();
                out.startField("element", 0);
                out.addDouble(value);
                out.endField("element", 0);
                out.endGroup();
            }
            out.endField("list", 0);
        }
        out.endGroup();
    }

    private static Type field(Column column) {
        String name = column.name();
        return switch (column.type()) {
            case TEXT ->
                Types.optional(PrimitiveTypeName.BINARY)
                        .as(LogicalTypeAnnotation.stringType())
                        .named(name);
            case LONG -> Types.optional(PrimitiveTypeName.INT64).named(name);
            case DOUBLE -> Types.optional(PrimitiveTypeName.DOUBLE).named(name);
            case DATE ->
                Types.optional(PrimitiveTypeName.INT32)
                        .as(LogicalTypeAnnotation.dateType())
                        .named(name);
            case DOUBLE_LIST ->
                Types.optionalList().optionalElement(PrimitiveTypeName.DOUBLE).named(name);
        };
    }
}
