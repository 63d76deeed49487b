package dev.isopath.cli.parquet;

import dev.isopath.api.internal.format.ArrowSchemas;
import dev.isopath.api.internal.format.HalfFloat;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.channels.Channels;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.temporal.JulianFields;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.arrow.vector.ipc.ReadChannel;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.Float16LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/**
 * The values of one Parquet column, by their logical type.
 *
 * @param zone on whose clock the column's timestamps are read
 */
record ParquetValues(ZoneId zone) {
    /** Parquet stores instants in UTC. pyarrow, pandas and Polars keep a column's own zone in a copy of their schema. */
    static List<ParquetValues> ofColumns(FileMetaData file) throws IOException {
        Map<String, ZoneId> zones = new HashMap<>();
        String arrowSchema = file.getKeyValueMetaData().get("ARROW:schema");
        boolean hasTimestamps =
                file.getSchema().getColumns().stream().anyMatch(column -> isTimestamp(column.getPrimitiveType()));
        if (arrowSchema != null && hasTimestamps) {
            var bytes = Channels.newChannel(
                    new ByteArrayInputStream(Base64.getDecoder().decode(arrowSchema)));
            var message = MessageSerializer.readMessage(new ReadChannel(bytes)).getMessage();
            for (Field field : ArrowSchemas.of(message).getFields()) {
                zone(field).ifPresent(zone -> zones.put(field.getName(), zone));
            }
        }
        return file.getSchema().getFields().stream()
                .map(column -> new ParquetValues(zones.getOrDefault(column.getName(), ZoneOffset.UTC)))
                .toList();
    }

    private static boolean isTimestamp(PrimitiveType type) {
        return type.getPrimitiveTypeName() == PrimitiveTypeName.INT96
                || type.getLogicalTypeAnnotation() instanceof TimestampLogicalTypeAnnotation;
    }

    private static Optional<ZoneId> zone(Field field) {
        if (field.getType() instanceof ArrowType.Timestamp timestamp) {
            return Optional.ofNullable(timestamp.getTimezone()).map(ZoneId::of);
        }
        return field.getChildren().stream().findFirst().flatMap(ParquetValues::zone);
    }

    Object get(Group group, int field, int index) {
        PrimitiveType type = group.getType().getType(field).asPrimitiveType();
        return switch (type.getPrimitiveTypeName()) {
            case BOOLEAN -> group.getBoolean(field, index);
            case FLOAT -> group.getFloat(field, index);
            case DOUBLE -> group.getDouble(field, index);
            case INT32 -> int32(group.getInteger(field, index), type);
            case INT64 -> int64(group.getLong(field, index), type);
            case INT96 -> int96(NanoTime.fromBinary(group.getInt96(field, index)));
            case BINARY, FIXED_LEN_BYTE_ARRAY -> binary(group.getBinary(field, index), type);
        };
    }

    private static Object int32(int value, PrimitiveType type) {
        if (type.getLogicalTypeAnnotation() instanceof DateLogicalTypeAnnotation) return LocalDate.ofEpochDay(value);
        return meaning(type.stringifier().stringify(value), type);
    }

    private Object int64(long value, PrimitiveType type) {
        if (!(type.getLogicalTypeAnnotation() instanceof TimestampLogicalTypeAnnotation timestamp)) {
            return meaning(type.stringifier().stringify(value), type);
        }
        ChronoUnit unit = switch (timestamp.getUnit()) {
            case MILLIS -> ChronoUnit.MILLIS;
            case MICROS -> ChronoUnit.MICROS;
            case NANOS -> ChronoUnit.NANOS;
        };
        return LocalDateTime.ofInstant(Instant.EPOCH.plus(value, unit), zone);
    }

    /** The timestamp that Spark, Hive and Impala write by default. */
    private Object int96(NanoTime time) {
        LocalDate day = LocalDate.EPOCH.with(JulianFields.JULIAN_DAY, time.getJulianDay());
        Instant midnight = day.atStartOfDay().toInstant(ZoneOffset.UTC);
        return LocalDateTime.ofInstant(midnight.plusNanos(time.getTimeOfDayNanos()), zone);
    }

    private static Object binary(Binary value, PrimitiveType type) {
        LogicalTypeAnnotation logical = type.getLogicalTypeAnnotation();
        if (logical == null) return value.getBytes();
        if (logical instanceof Float16LogicalTypeAnnotation) return HalfFloat.decimal(value.get2BytesLittleEndian());
        return meaning(type.stringifier().stringify(value), type);
    }

    /** Parquet spells out unsigned integers, decimals of any width, UUIDs and times. Some of these are numbers. */
    private static Object meaning(String spelled, PrimitiveType type) {
        LogicalTypeAnnotation logical = type.getLogicalTypeAnnotation();
        boolean number = logical == null
                || logical instanceof IntLogicalTypeAnnotation
                || logical instanceof DecimalLogicalTypeAnnotation;
        return number ? new BigDecimal(spelled) : spelled;
    }
}
