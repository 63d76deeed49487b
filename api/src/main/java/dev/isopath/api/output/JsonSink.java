package dev.isopath.api.output;

import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.core.io.SerializedString;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import org.jspecify.annotations.Nullable;

/** Writes a JSON array with one object a line. Whatever would steer a terminal is escaped, which loses nothing. */
final class JsonSink implements BatchSink {
    private final JsonGenerator json;
    private boolean empty = true;

    JsonSink(WritableByteChannel channel) throws IOException {
        json = new JsonFactoryBuilder()
                .characterEscapes(new Controls())
                .rootValueSeparator(",\n")
                .build()
                .createGenerator(Channels.newOutputStream(channel));
    }

    @Override
    public void write(Batch batch) throws IOException {
        if (empty) json.writeRaw("[\n");
        empty = false;
        for (int r = 0; r < batch.rows(); r++) {
            json.writeStartObject();
            for (int c = 0; c < batch.columns().size(); c++) {
                json.writeFieldName(batch.columns().get(c).name());
                if (batch.isNull(c, r)) json.writeNull();
                else writeCell(batch, c, r);
            }
            json.writeEndObject();
        }
    }

    @Override
    public void finish() throws IOException {
        json.writeRaw(empty ? "[]\n" : "\n]\n");
        json.flush();
    }

    private void writeCell(Batch batch, int column, int row) throws IOException {
        switch (batch.columns().get(column).type()) {
            case TEXT -> json.writeString(batch.texts(column)[row]);
            case LONG -> json.writeNumber(batch.longs(column)[row]);
            case DOUBLE -> json.writeNumber(Text.of(batch.doubles(column)[row]));
            case DATE -> json.writeString(batch.dates(column)[row].toString());
            case DOUBLE_LIST -> writeList(batch.lists(column)[row]);
        }
    }

    private void writeList(double[] values) throws IOException {
        if (values.length != 1) json.writeStartArray();
        for (double value : values) json.writeNumber(Text.of(value));
        if (values.length != 1) json.writeEndArray();
    }

    private static final class Controls extends CharacterEscapes {
        private static final long serialVersionUID = 1L;
        private static final int DELETE = 0x7f;

        @Override
        public int[] getEscapeCodesForAscii() {
            int[] codes = standardAsciiEscapesForJSON();
            codes[DELETE] = ESCAPE_STANDARD;
            return codes;
        }

        @Override
        public @Nullable SerializableString getEscapeSequence(int character) {
            return Text.steers(character) ? new SerializedString(Text.printable(Character.toString(character))) : null;
        }
    }
}
