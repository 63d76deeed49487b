package dev.isopath.api.output;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes CSV in which no cell is a spreadsheet formula or steers a terminal. */
final class CsvSink implements BatchSink {
    private static final Pattern FORMULA = Pattern.compile("[\\s\\p{Z}]*+[=+\\-@\\uFF1D\\uFF0B\\uFF0D\\uFF20]");

    /** Signed numbers and lists of them, which begin as a formula does but can call nothing. */
    private static final Pattern NUMBERS = Pattern.compile("(?:(?:^|[;|])[+-]?[\\d.,]++(?:[eE][+-]?\\d++)?%?)++");

    /** Spreadsheets also split at these, unless the cell is quoted. */
    private static final QuoteStrategy OTHER_SEPARATORS = new QuoteStrategy() {
        @Override
        public boolean quoteValue(int line, int field, String value) {
            return value.indexOf(';') >= 0 || value.indexOf('\t') >= 0;
        }
    };

    private final CsvWriter csv;

    CsvSink(Layout layout, WritableByteChannel channel) {
        csv = CsvWriter.builder()
                .lineDelimiter(LineDelimiter.LF)
                .quoteStrategy(OTHER_SEPARATORS)
                .bufferSize(1 << 16)
                .build(Channels.newOutputStream(channel));
        csv.writeRecord(
                layout.columns().stream().map(column -> inert(column.name())).toList());
    }

    @Override
    public void write(Batch batch) throws IOException {
        String[] cells = new String[batch.columns().size()];
        for (int r = 0; r < batch.rows(); r++) {
            for (int c = 0; c < cells.length; c++) cells[c] = batch.isNull(c, r) ? "" : cell(batch, c, r);
            csv.writeRecord(cells);
        }
        // A reader that follows a long run sees whole rows.
        csv.flush();
    }

    @Override
    public void finish() throws IOException {
        csv.flush();
    }

    private static String cell(Batch batch, int column, int row) {
        return switch (batch.columns().get(column).type()) {
            case TEXT -> inert(batch.texts(column)[row]);
            case LONG -> Long.toString(batch.longs(column)[row]);
            case DOUBLE -> Text.of(batch.doubles(column)[row]);
            case DATE -> batch.dates(column)[row].toString();
            case DOUBLE_LIST ->
                Arrays.stream(batch.lists(column)[row]).mapToObj(Text::of).collect(Collectors.joining(";"));
        };
    }

    /** A leading apostrophe makes a spreadsheet take the cell as text. */
    private static String inert(String text) {
        String shown = Text.printableLines(text);
        boolean formula =
                FORMULA.matcher(shown).lookingAt() && !NUMBERS.matcher(shown).matches();
        return formula ? "'" + shown : shown;
    }
}
