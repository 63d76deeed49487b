package dev.isopath.api.internal.format;

import dev.isopath.api.InputException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.FixedSizeBinaryVector;
import org.apache.arrow.vector.Float2Vector;
import org.apache.arrow.vector.TimeStampVector;
import org.apache.arrow.vector.UInt8Vector;
import org.apache.arrow.vector.complex.BaseListVector;
import org.apache.arrow.vector.complex.LargeListVector;
import org.apache.arrow.vector.complex.RunEndEncodedVector;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.jspecify.annotations.Nullable;

/** The values of Arrow's vectors. It covers the types for which {@code getObject} gives the storage, not the meaning. */
record ArrowValues(DictionaryProvider dictionaries) {
    @Nullable
    Object get(FieldVector column, int index) {
        if (column instanceof RunEndEncodedVector runs)
            return get(runs.getValuesVector(), runs.getPhysicalIndex(index));
        if (column.isNull(index)) return null;
        DictionaryEncoding encoding = column.getField().getDictionary();
        if (encoding != null && column instanceof BaseIntVector codes) {
            Dictionary dictionary = dictionaries.lookup(encoding.getId());
            if (dictionary == null) {
                throw new InputException("column '" + column.getName()
                        + "' is dictionary-encoded: pass its dictionaries with the table");
            }
            return get(dictionary.getVector(), Math.toIntExact(codes.getValueAsLong(index)));
        }
        Map<String, String> metadata = column.getField().getMetadata();
        if (column instanceof UInt8Vector unsigned) return unsigned.getObjectNoOverflow(index);
        if (column instanceof BaseIntVector integers) {
            return BigDecimal.valueOf(
                    integers.getValueAsLong(index), Integer.parseInt(metadata.getOrDefault(ArrowSchemas.SCALE, "0")));
        }
        if (column instanceof Float2Vector halves) return HalfFloat.decimal(halves.get(index));
        if (column instanceof DateDayVector days) return LocalDate.ofEpochDay(days.get(index));
        if (column instanceof TimeStampVector times) return localTime(times, index);
        if (column instanceof FixedSizeBinaryVector bytes
                && "arrow.uuid".equals(metadata.get(ArrowType.ExtensionType.EXTENSION_METADATA_KEY_NAME))) {
            ByteBuffer halves = ByteBuffer.wrap(bytes.get(index));
            return new UUID(halves.getLong(), halves.getLong());
        }
        if (column instanceof BaseListVector list) {
            return items(column, list.getElementStartIndex(index), list.getElementEndIndex(index));
        }
        if (column instanceof LargeListVector list) {
            return items(column, list.getElementStartIndex(index), list.getElementEndIndex(index));
        }
        return column.getObject(index);
    }

    private List<@Nullable Object> items(FieldVector list, long start, long end) {
        FieldVector data = list.getChildrenFromFields().get(0);
        List<@Nullable Object> items = new ArrayList<>();
        for (long item = start; item < end; item++) items.add(get(data, Math.toIntExact(item)));
        return items;
    }

    /** The time on the clock of the column's own zone, never of this machine's. */
    private static Object localTime(TimeStampVector times, int index) {
        ArrowType.Timestamp type = (ArrowType.Timestamp) times.getField().getType();
        ChronoUnit unit = switch (type.getUnit()) {
            case SECOND -> ChronoUnit.SECONDS;
            case MILLISECOND -> ChronoUnit.MILLIS;
            case MICROSECOND -> ChronoUnit.MICROS;
            case NANOSECOND -> ChronoUnit.NANOS;
        };
        ZoneId zone = ZoneId.of(type.getTimezone() == null ? "Z" : type.getTimezone());
        return Instant.EPOCH.plus(times.get(index), unit).atZone(zone).toLocalDateTime();
    }
}
