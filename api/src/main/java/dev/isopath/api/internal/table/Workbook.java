package dev.isopath.api.internal.table;

import dev.isopath.api.InputException;
import dev.isopath.api.spi.Records;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.jspecify.annotations.Nullable;

/** An .xlsx workbook, whose sheets are streamed. */
final class Workbook implements Document {
    /** Real sheets pack about tenfold. A large part that packs this well is one value, repeated to fill memory. */
    private static final int BOMB_RATIO = 200;

    private static final long BOMB_BYTES = 16 << 20;

    /** Quoted text, escaped characters, colours and locales, none of which says what a format shows. */
    private static final Pattern FORMAT_LITERALS = Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[[^]]*]|(?i:general)");

    private enum Shown {
        NUMBER,
        PERCENT,
        DATE
    }

    private final String name;
    private final ReadableWorkbook workbook;
    private final Map<String, Sheet> sheets = new LinkedHashMap<>();
    private final Map<String, Shown> formats = new HashMap<>();

    private Workbook(String name, ReadableWorkbook workbook) {
        this.name = name;
        this.workbook = workbook;
        workbook.getSheets()
                .forEach(sheet -> sheets.put(
                        sheet.getName(),
                        new Sheet(
                                name + ", sheet " + Words.quote(sheet.getName()),
                                Sheet.Kind.WORKBOOK,
                                () -> new SheetRecords(sheet.openStream()))));
    }

    static Document open(Path file, String name) {
        try {
            requireModestSize(file, name);
            return new Workbook(name, new ReadableWorkbook(file.toFile(), new ReadingOptions(true, true)));
        } catch (IOException | RuntimeException failure) {
            throw Sheet.unreadable(name, failure);
        }
    }

    /** The sizes that the archive declares are checked first, which is instant, and then held to be true. */
    private static void requireModestSize(Path file, String name) throws IOException {
        try (ZipFile zip = new ZipFile(file.toFile())) {
            List<? extends ZipEntry> parts = zip.stream().toList();
            if (parts.stream().noneMatch(part -> part.getName().matches("(?i).*workbook\\d*\\.xml"))) {
                throw new InputException(name + " is an archive, but no .xlsx workbook: save it as .xlsx or CSV");
            }
            long unpacked = 0;
            long held = 0;
            for (ZipEntry part : parts) {
                long size = Math.min(part.getSize(), Long.MAX_VALUE / 2);
                unpacked += size;
                if (part.getName().endsWith(".xml") && !part.getName().contains("worksheets/")) held += size;
                boolean bomb = size > BOMB_BYTES && size / BOMB_RATIO > part.getCompressedSize();
                if (bomb || unpacked > TableLimits.UNPACKED_BYTES || held > TableLimits.WORKBOOK_HELD_BYTES) {
                    throw tooLarge(name);
                }
            }
            for (ZipEntry part : parts) {
                try (InputStream content = zip.getInputStream(part)) {
                    content.skipNBytes(part.getSize());
                    if (content.read() >= 0) throw tooLarge(name);
                }
            }
        }
    }

    private static InputException tooLarge(String name) {
        return new InputException(name + " unpacks to more than the limit for a workbook ("
                + (TableLimits.UNPACKED_BYTES >> 30) + " GB, " + (TableLimits.WORKBOOK_HELD_BYTES >> 20)
                + " MB of shared text, or " + BOMB_RATIO + " times its size): save the table as CSV or Arrow");
    }

    @Override
    public Map<String, Sheet> namedSheets() {
        return Collections.unmodifiableMap(sheets);
    }

    /** The sheet that is named for the table, or else the only one with its columns. */
    @Override
    public Sheet sheet(Layout layout) {
        List<String> found = sheets.keySet().stream().filter(layout::isCalled).toList();
        if (found.isEmpty()) {
            found = sheets.entrySet().stream()
                    .filter(sheet -> sheet.getValue()
                            .findHeader(layout)
                            .filter(header -> header.hasRequired() && (layout.wide() || header.knownColumns() > 1))
                            .isPresent())
                    .map(Map.Entry::getKey)
                    .toList();
        }
        if (found.size() > 1) {
            throw new InputException(name + " has several sheets that could be the " + layout.name() + " ("
                    + found.stream().map(Words::quote).collect(Collectors.joining(", ")) + "): name just one of them "
                    + layout.name());
        }
        if (!found.isEmpty()) return Objects.requireNonNull(sheets.get(found.get(0)));
        return sheets.values().stream().findFirst().orElseThrow(() -> new InputException(name + " has no sheet"));
    }

    @Override
    public void close() {
        try {
            workbook.close();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private @Nullable Object value(org.dhatim.fastexcel.reader.@Nullable Cell cell) {
        if (cell == null) return null;
        if (cell.getType() == CellType.ERROR) return cell.getRawValue() == null ? "#ERROR" : cell.getRawValue();
        // A formula that was never calculated must not pass for a blank, which has a default.
        if (cell.getValue() == null && cell.getFormula() != null) return "=" + cell.getFormula();
        if (!(cell.getValue() instanceof BigDecimal number)) return cell.getValue();
        return switch (shown(cell)) {
            case NUMBER -> number.scale() == 0 ? number : (Object) number.doubleValue();
            case PERCENT ->
                new Cell(
                        BigDecimal.valueOf(number.doubleValue())
                                        .movePointRight(2)
                                        .toPlainString() + "%",
                        true);
            case DATE -> date(number.doubleValue());
        };
    }

    /** Day numbers count from the end of 1899, allowing for the 29 February 1900 that spreadsheets believe in. */
    private Object date(double serial) {
        if (!(serial > 60 && serial < 1e6)) return serial;
        LocalDate origin = workbook.isDate1904() ? LocalDate.of(1904, 1, 1) : LocalDate.of(1899, 12, 30);
        return origin.atStartOfDay().plusSeconds(Math.round(serial * 86_400));
    }

    private Shown shown(org.dhatim.fastexcel.reader.Cell cell) {
        int id = cell.getDataFormatId() == null ? 0 : cell.getDataFormatId();
        // The built-in date formats of ECMA-376, East Asian ones included, which a file does not spell out.
        if ((id >= 14 && id <= 17) || id == 22 || (id >= 27 && id <= 31) || id == 36 || (id >= 50 && id <= 58)) {
            return Shown.DATE;
        }
        if (cell.getDataFormatString() == null) return Shown.NUMBER;
        return formats.computeIfAbsent(cell.getDataFormatString(), format -> {
            String codes = FORMAT_LITERALS.matcher(format).replaceAll("").toLowerCase(Locale.ROOT);
            if (codes.contains("d") || codes.contains("y")) return Shown.DATE;
            return codes.contains("%") ? Shown.PERCENT : Shown.NUMBER;
        });
    }

    private final class SheetRecords implements Records {
        private final Stream<org.dhatim.fastexcel.reader.Row> stream;
        private final Iterator<org.dhatim.fastexcel.reader.Row> rows;
        private long line;

        SheetRecords(Stream<org.dhatim.fastexcel.reader.Row> stream) {
            this.stream = stream;
            rows = stream.iterator();
        }

        @Override
        public @Nullable List<@Nullable Object> next() {
            if (!rows.hasNext()) return null;
            var row = rows.next();
            line = Math.max(line + 1, row.getRowNum());
            List<@Nullable Object> values = new ArrayList<>(row.getCellCount());
            for (var cell : row) values.add(value(cell));
            return values;
        }

        @Override
        public long line() {
            return line;
        }

        @Override
        public void close() {
            stream.close();
        }
    }
}
