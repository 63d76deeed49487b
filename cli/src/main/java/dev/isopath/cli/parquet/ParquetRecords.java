package dev.isopath.cli.parquet;

import dev.isopath.api.spi.Records;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** The rows of a Parquet file, a row group at a time. A list column gives lists, however it is nested. */
final class ParquetRecords implements Records {
    private static final LocalDateTime EPOCH = LocalDate.EPOCH.atStartOfDay();
    private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;

    private final ParquetFileReader file;
    private final MessageType schema;
    private @Nullable RecordReader<Group> group;
    private long leftInGroup;
    private long line = -1;

    private ParquetRecords(ParquetFileReader file) {
        this.file = file;
        schema = file.getFileMetaData().getSchema();
    }

    static Records open(Path path) throws IOException {
        ParquetReadOptions options = ParquetReadOptions.builder(new PlainParquetConfiguration())
                .withCodecFactory(new Codecs())
                .build();
        return new ParquetRecords(ParquetFileReader.open(new LocalInputFile(path), options));
    }

    @Override
    public @Nullable List<? extends @Nullable Object> next() throws IOException {
        if (++line == 0) return schema.getFields().stream().map(Type::getName).toList();
        while (group == null || leftInGroup == 0) {
            PageReadStore pages = file.readNextRowGroup();
            if (pages == null) return null;
            group = new ColumnIOFactory().getColumnIO(schema).getRecordReader(pages, new GroupRecordConverter(schema));
            leftInGroup = pages.getRowCount();
        }
        leftInGroup--;
        Group row = group.read();
        List<@Nullable Object> cells = new ArrayList<>();
        for (int field = 0; field < schema.getFieldCount(); field++) {
            List<@Nullable Object> values = new ArrayList<>();
            collect(row, field, values);
            cells.add(values.size() == 1 ? values.get(0) : values);
        }
        return cells;
    }

    /** A missing item keeps its place, since a list's items belong to a basket's members in order. */
    private static void collect(Group parent, int field, List<@Nullable Object> values) {
        Type type = parent.getType().getType(field);
        int count = parent.getFieldRepetitionCount(field);
        if (count == 0 && !type.isRepetition(Type.Repetition.REPEATED)) values.add(null);
        for (int index = 0; index < count; index++) {
            if (type.isPrimitive()) {
                values.add(value(parent, field, index, type));
                continue;
            }
            Group child = parent.getGroup(field, index);
            for (int inner = 0; inner < child.getType().getFieldCount(); inner++) collect(child, inner, values);
        }
    }

    private static Object value(Group group, int field, int index, Type type) {
        LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
        return switch (type.asPrimitiveType().getPrimitiveTypeName()) {
            case BOOLEAN -> group.getBoolean(field, index);
            case FLOAT -> group.getFloat(field, index);
            case DOUBLE -> group.getDouble(field, index);
            case INT32 -> integer(group.getInteger(field, index), meaning);
            case INT64 -> integer(group.getLong(field, index), meaning);
            case INT96 -> legacyTimestamp(group.getInt96(field, index).getBytes());
            case BINARY, FIXED_LEN_BYTE_ARRAY -> {
                byte[] bytes = group.getBinary(field, index).getBytes();
                yield meaning instanceof DecimalLogicalTypeAnnotation decimal
                        ? new BigDecimal(new BigInteger(bytes), decimal.getScale())
                        : bytes;
            }
        };
    }

    private static Object integer(long value, @Nullable LogicalTypeAnnotation meaning) {
        if (meaning instanceof DateLogicalTypeAnnotation) return LocalDate.ofEpochDay(value);
        if (meaning instanceof DecimalLogicalTypeAnnotation decimal)
            return BigDecimal.valueOf(value, decimal.getScale());
        if (!(meaning instanceof TimestampLogicalTypeAnnotation timestamp)) return value;
        return switch (timestamp.getUnit()) {
            case MILLIS -> EPOCH.plus(value, ChronoUnit.MILLIS);
            case MICROS -> EPOCH.plus(value, ChronoUnit.MICROS);
            case NANOS -> EPOCH.plusNanos(value);
        };
    }

    /** Spark's default timestamp: nanoseconds into the day, and then the Julian day. */
    private static LocalDateTime legacyTimestamp(byte[] bytes) {
        ByteBuffer parts = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        return EPOCH.plusNanos(parts.getLong()).plusDays(parts.getInt() - JULIAN_DAY_OF_EPOCH);
    }

    @Override
    public long line() {
        return line;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
