package dev.isopath.api.output;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;

/** Turns layouts into Arrow schemas, and batches into Arrow vectors. */
final class ArrowColumns {
    private static final ArrowType FLOAT64 = new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);

    private ArrowColumns() {}

    static Schema schema(Layout layout) {
        return new Schema(layout.columns().stream().map(ArrowColumns::field).toList(), layout.metadata());
    }

    /** Adds the batch's rows after those that the table has. */
    static void append(Batch batch, VectorSchemaRoot table) {
        int start = table.getRowCount();
        for (int c = 0; c < batch.columns().size(); c++) {
            FieldVector vector = table.getVector(c);
            if (vector instanceof BaseFixedWidthVector numbers
                    && !(vector instanceof DateDayVector)
                    && start == 0
                    && !batch.hasNulls(c)) {
                copyWhole(batch, c, numbers);
                continue;
            }
            for (int r = 0; r < batch.rows(); r++) {
                if (!batch.isNull(c, r)) copyCell(batch, c, r, vector, start + r);
            }
        }
        table.setRowCount(start + batch.rows());
    }

    /** Empties the table but keeps its memory. */
    static void empty(VectorSchemaRoot table) {
        for (FieldVector vector : table.getFieldVectors()) {
            // Resetting a vector would also zero its numbers, which the next batch overwrites anyway.
            if (vector instanceof BaseFixedWidthVector) {
                vector.getValidityBuffer().setZero(0, vector.getValidityBuffer().capacity());
            } else {
                vector.reset();
            }
        }
        table.setRowCount(0);
    }

    private static Field field(Column column) {
        ArrowType type = switch (column.type()) {
            case TEXT -> ArrowType.Utf8.INSTANCE;
            case LONG -> new ArrowType.Int(64, true);
            case DOUBLE -> FLOAT64;
            case DATE -> new ArrowType.Date(DateUnit.DAY);
            case DOUBLE_LIST -> ArrowType.List.INSTANCE;
        };
        Map<String, String> metadata = column.unit().isEmpty() ? Map.of() : Map.of("unit", column.unit());
        List<Field> children =
                column.type() == Column.Type.DOUBLE_LIST ? List.of(Field.nullable("item", FLOAT64)) : List.of();
        return new Field(column.name(), new FieldType(true, type, null, metadata), children);
    }

    /** One block copy a column: what lets scenarios go out at the speed of the disk. */
    private static void copyWhole(Batch batch, int column, BaseFixedWidthVector vector) {
        int rows = batch.rows();
        if (vector.getValueCapacity() < rows) vector.allocateNew(rows);
        ByteBuffer bytes = vector.getDataBuffer()
                .nioBuffer(0, Math.multiplyExact(rows, Long.BYTES))
                .order(ByteOrder.nativeOrder());
        if (vector instanceof Float8Vector) bytes.asDoubleBuffer().put(batch.doubles(column), 0, rows);
        else bytes.asLongBuffer().put(batch.longs(column), 0, rows);
        vector.getValidityBuffer().setOne(0L, (long) (rows / Byte.SIZE));
        for (int r = rows - rows % Byte.SIZE; r < rows; r++) vector.setIndexDefined(r);
    }

    private static void copyCell(Batch batch, int column, int row, FieldVector vector, int at) {
        switch (batch.columns().get(column).type()) {
            case TEXT ->
                ((VarCharVector) vector).setSafe(at, batch.texts(column)[row].getBytes(StandardCharsets.UTF_8));
            case LONG -> ((BigIntVector) vector).setSafe(at, batch.longs(column)[row]);
            case DOUBLE -> ((Float8Vector) vector).setSafe(at, batch.doubles(column)[row]);
            case DATE -> ((DateDayVector) vector).setSafe(at, Math.toIntExact(batch.dates(column)[row].toEpochDay()));
            case DOUBLE_LIST -> copyList(batch.lists(column)[row], (ListVector) vector, at);
        }
    }

    private static void copyList(double[] values, ListVector vector, int at) {
        int first = vector.startNewValue(at);
        Float8Vector items = (Float8Vector) vector.getDataVector();
        for (int i = 0; i < values.length; i++) items.setSafe(first + i, values[i]);
        vector.endValue(at, values.length);
    }
}
