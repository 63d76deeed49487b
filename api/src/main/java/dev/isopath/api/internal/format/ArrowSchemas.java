package dev.isopath.api.internal.format;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.Type;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;

/** Reads stored Arrow schemas. Arrow for Java has no 32-bit or 64-bit decimals, so these become scaled integers. */
public final class ArrowSchemas {
    /** In a field's metadata: its integers are decimals with so many places. */
    static final String SCALE = "isopath.scale";

    private ArrowSchemas() {}

    public static Schema of(Message message) {
        if (message.headerType() != MessageHeader.Schema) throw new IllegalArgumentException("it has no schema");
        return of((org.apache.arrow.flatbuf.Schema) message.header(new org.apache.arrow.flatbuf.Schema()));
    }

    static Schema of(org.apache.arrow.flatbuf.Schema stored) {
        return new Schema(IntStream.range(0, stored.fieldsLength())
                .mapToObj(index -> field(stored.fields(index)))
                .toList());
    }

    private static Field field(org.apache.arrow.flatbuf.Field stored) {
        if (stored.dictionary() != null) return Field.convertField(stored);
        if (stored.typeType() == Type.Decimal
                && stored.type(new Decimal()) instanceof Decimal decimal
                && decimal.bitWidth() <= Long.SIZE) {
            ArrowType integer = new ArrowType.Int(decimal.bitWidth(), true);
            Map<String, String> scale = Map.of(SCALE, Integer.toString(decimal.scale()));
            return new Field(stored.name(), new FieldType(stored.nullable(), integer, null, scale), List.of());
        }
        if (stored.childrenLength() == 0) return Field.convertField(stored);
        return new Field(
                stored.name(),
                new FieldType(stored.nullable(), ArrowType.getTypeForField(stored), null),
                IntStream.range(0, stored.childrenLength())
                        .mapToObj(index -> field(stored.children(index)))
                        .toList());
    }
}
