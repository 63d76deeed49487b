package dev.isopath.api.internal.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/** 64 bits that tell a table from an edited one: two checks with different polynomials. They load and run quickly. */
final class Checksum {
    private final CRC32 first = new CRC32();
    private final CRC32C second = new CRC32C();

    void add(Line line) {
        StringBuilder text = new StringBuilder();
        for (Cell cell : line.cells()) {
            text.append(cell.text().length()).append(cell.typed() ? '=' : ':').append(cell.text());
        }
        byte[] bytes = text.append('\n').toString().getBytes(UTF_8);
        first.update(bytes);
        second.update(bytes);
    }

    String value() {
        return HexFormat.of().toHexDigits(first.getValue() << 32 | second.getValue());
    }
}
