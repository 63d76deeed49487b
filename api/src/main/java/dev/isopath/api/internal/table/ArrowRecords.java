package dev.isopath.api.internal.table;

import dev.isopath.api.InputException;
import dev.isopath.api.spi.Records;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.compression.CommonsCompressionFactory;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float2Vector;
import org.apache.arrow.vector.TimeStampVector;
import org.apache.arrow.vector.ValueVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.BaseListVector;
import org.apache.arrow.vector.complex.LargeListVector;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.jspecify.annotations.Nullable;

/** The rows of an Arrow table in memory, or of a file's batches one after another. */
public final class ArrowRecords implements Records {
    private final Batches batches;
    private final DictionaryProvider dictionaries;
    private long line = -1;
    private int row;

    private interface Batches {
        VectorSchemaRoot current() throws IOException;

        default boolean advance() throws IOException {
            return false;
        }

        default void close() throws IOException {}
    }

    private record FileBatches(ArrowReader reader, BufferAllocator memory) implements Batches {
        @Override
        public VectorSchemaRoot current() throws IOException {
            return reader.getVectorSchemaRoot();
        }

        @Override
        public boolean advance() throws IOException {
            return reader.loadNextBatch();
        }

        @Override
        public void close() throws IOException {
            try (memory) {
                reader.close();
            }
        }
    }

    private ArrowRecords(Batches batches, DictionaryProvider dictionaries) {
        this.batches = batches;
        this.dictionaries = dictionaries;
    }

    public static Records of(VectorSchemaRoot table, DictionaryProvider dictionaries) {
        return new ArrowRecords(() -> table, dictionaries);
    }

    public static DictionaryProvider noDictionaries() {
        return new DictionaryProvider.MapDictionaryProvider();
    }

    static Records ofFile(Path file) throws IOException {
        BufferAllocator memory = new RootAllocator(TableLimits.UNPACKED_BYTES);
        var reader = new ArrowFileReader(Files.newByteChannel(file), memory, CommonsCompressionFactory.INSTANCE);
        return new ArrowRecords(new FileBatches(reader, memory), reader);
    }

    static Records ofStream(Path file) throws IOException {
        BufferAllocator memory = new RootAllocator(TableLimits.UNPACKED_BYTES);
        var reader = new ArrowStreamReader(Files.newByteChannel(file), memory, CommonsCompressionFactory.INSTANCE);
        return new ArrowRecords(new FileBatches(reader, memory), reader);
    }

    @Override
    public @Nullable List<@Nullable Object> next() throws IOException {
        List<@Nullable Object> values = new ArrayList<>();
        if (++line == 0) {
            for (FieldVector column : batches.current().getFieldVectors()) values.add(column.getName());
            return values;
        }
        while (row >= batches.current().getRowCount()) {
            if (!batches.advance()) return null;
            row = 0;
        }
        for (FieldVector column : batches.current().getFieldVectors()) values.add(value(column, row));
        row++;
        return values;
    }

    private @Nullable Object value(FieldVector column, int index) {
        if (column.isNull(index)) return null;
        DictionaryEncoding encoding = column.getField().getDictionary();
        if (encoding != null && column instanceof BaseIntVector codes) {
            Dictionary dictionary = dictionaries.lookup(encoding.getId());
            if (dictionary == null) {
                throw new InputException("column " + Words.quote(column.getName())
                        + " is dictionary-encoded: pass its dictionaries with the table");
            }
            return value(dictionary.getVector(), Math.toIntExact(codes.getValueAsLong(index)));
        }
        if (column instanceof BaseIntVector integers) return integers.getValueAsLong(index);
        if (column instanceof Float2Vector halves) return halves.getValueAsFloat(index);
        if (column instanceof DateDayVector days) return LocalDate.ofEpochDay(days.get(index));
        if (column instanceof TimeStampVector times) return localTime(times, index);
        if (column instanceof BaseListVector list) {
            return items(list, list.getElementStartIndex(index), list.getElementEndIndex(index));
        }
        if (column instanceof LargeListVector list) {
            return items(list, list.getElementStartIndex(index), list.getElementEndIndex(index));
        }
        return column.getObject(index);
    }

    private List<@Nullable Object> items(ValueVector list, long start, long end) {
        FieldVector data = ((FieldVector) list).getChildrenFromFields().get(0);
        List<@Nullable Object> items = new ArrayList<>();
        for (long item = start; item < end; item++) items.add(value(data, Math.toIntExact(item)));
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

    @Override
    public long line() {
        return line;
    }

    @Override
    public void close() throws IOException {
        batches.close();
    }
}
