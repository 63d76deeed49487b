package dev.isopath.api.internal.table;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import dev.isopath.api.InputException;
import dev.isopath.api.spi.Records;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.io.input.SequenceReader;
import org.jspecify.annotations.Nullable;
import org.mozilla.universalchardet.ReaderFactory;

/** CSV and its kin. The separator is the one under which a row looks most like the table's header. */
record DelimitedText(Path file, String name) implements Document {
    private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
    private static final int HEAD_CHARACTERS = 1 << 18;

    /** A line added after the last. An open quote swallows it, along with the rows that would be lost unnoticed. */
    private static final String END = "\uFFFF";

    @Override
    public Sheet sheet(Layout layout) {
        try {
            char separator = separator(layout);
            Sheet.Kind kind = separator == ',' ? Sheet.Kind.COMMA_SEPARATED : Sheet.Kind.OTHERWISE_SEPARATED;
            return new Sheet(name, kind, () -> new Lines(text(), separator, false));
        } catch (IOException failure) {
            throw Sheet.unreadable(name, failure);
        }
    }

    private Reader text() throws IOException {
        return ReaderFactory.createBufferedReader(file.toFile(), StandardCharsets.UTF_8);
    }

    private char separator(Layout layout) throws IOException {
        String head = head();
        if (head.lines().limit(1).anyMatch(line -> line.indexOf(0) >= 0)) {
            throw new InputException(name
                    + " holds zero bytes, so it is not text, or is UTF-16 with no byte-order mark: save it as UTF-8");
        }
        // Excel's own way to name a separator.
        if (head.regionMatches(true, 0, "sep=", 0, 4) && head.length() > 4 && "\r\n\"".indexOf(head.charAt(4)) < 0) {
            return head.charAt(4);
        }
        char chosen = ',';
        Header best = null;
        for (char separator : SEPARATORS) {
            if (head.indexOf(separator) < 0) continue;
            try (Records trial = new Lines(new StringReader(head), separator, true)) {
                Header header = Header.find(trial, layout).orElse(null);
                if (header != null && (best == null || Header.LIKENESS.compare(header, best) > 0)) {
                    best = header;
                    chosen = separator;
                }
            }
            if (best != null && best.isBeyondDoubt()) break;
        }
        return chosen;
    }

    private String head() throws IOException {
        CharBuffer head = CharBuffer.allocate(HEAD_CHARACTERS);
        try (Reader text = text()) {
            int read = 0;
            while (read >= 0 && head.hasRemaining()) read = text.read(head);
        }
        return head.flip().toString();
    }

    private final class Lines implements Records {
        private final CsvReader<CsvRecord> reader;
        private final Iterator<CsvRecord> records;
        private final boolean trial;
        private long line;

        /** A trial ends quietly where the text stops making sense, since its separator may be the wrong one. */
        Lines(Reader text, char separator, boolean trial) {
            this.trial = trial;
            CsvRecordHandler limited = CsvRecordHandler.of(limits -> limits.maxFields(TableLimits.COLUMNS)
                    .maxFieldSize(TableLimits.ROW_CHARACTERS)
                    .maxRecordSize(TableLimits.ROW_CHARACTERS));
            reader = CsvReader.builder()
                    .fieldSeparator(separator)
                    .allowExtraFields(true)
                    .allowMissingFields(true)
                    .trimWhitespacesAroundQuotes(true)
                    .maxBufferSize(TableLimits.ROW_CHARACTERS)
                    .build(limited, new SequenceReader(text, new StringReader("\n" + END)));
            records = reader.iterator();
        }

        @Override
        public @Nullable List<String> next() {
            try {
                if (!records.hasNext()) return null;
            } catch (CsvParseException broken) {
                if (trial) return null;
                throw new InputException(
                        name + ", line " + (line + 1) + ": the text cannot be split into cells from here on. Close any"
                                + " open quote, double a quote inside quotes, and keep a row within "
                                + TableLimits.COLUMNS + " cells and " + TableLimits.ROW_CHARACTERS + " characters",
                        broken);
            }
            CsvRecord record = records.next();
            line = record.getStartingLineNumber();
            List<String> cells = record.getFields();
            if (!cells.get(cells.size() - 1).endsWith("\n" + END)) return cells.equals(List.of(END)) ? null : cells;
            if (trial) return null;
            throw new InputException(name + ", line " + line + ": a quote is opened and never closed: close it");
        }

        @Override
        public long line() {
            return line;
        }

        @Override
        public void close() throws IOException {
            reader.close();
        }
    }
}
