package dev.isopath.cli.parquet;

import dev.isopath.api.spi.Records;
import java.io.IOException;
import java.nio.file.Path;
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
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** The rows of a Parquet file, a row group at a time. A list column gives lists, however it is nested. */
final class ParquetRecords implements Records {
    private final ParquetFileReader file;
    private final MessageType schema;
    private final List<ParquetValues> columns;
    private @Nullable RecordReader<Group> group;
    private long leftInGroup;
    private long line = -1;

    private ParquetRecords(ParquetFileReader file) throws IOException {
        this.file = file;
        schema = file.getFileMetaData().getSchema();
        columns = ParquetValues.ofColumns(file.getFileMetaData());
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
            collect(row, field, columns.get(field), values);
            cells.add(values.size() == 1 ? values.get(0) : values);
        }
        return cells;
    }

    /** A missing item keeps its place, since a list's items belong to a basket's members in order. */
    private static void collect(Group parent, int field, ParquetValues column, List<@Nullable Object> values) {
        Type type = parent.getType().getType(field);
        int count = parent.getFieldRepetitionCount(field);
        if (count == 0 && !type.isRepetition(Type.Repetition.REPEATED)) values.add(null);
        for (int index = 0; index < count; index++) {
            if (type.isPrimitive()) {
                values.add(column.get(parent, field, index));
                continue;
            }
            Group child = parent.getGroup(field, index);
            for (int inner = 0; inner < child.getType().getFieldCount(); inner++) collect(child, inner, column, values);
        }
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
