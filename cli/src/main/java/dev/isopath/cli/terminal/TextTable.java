package dev.isopath.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isopath.api.output.Text;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;

/**
 * A table for reading: text to the left, and numbers lined up on their decimal points. A column with no cell is left
 * out. Each row is kept as one string until the widths are known, so a long book takes little memory.
 */
public final class TextTable {
    /** Cannot occur in a cell, since controls are spelled out. */
    private static final String SEPARATOR = "\t";

    /** A longer cell pushes its own row along, and does not widen all the others. */
    private static final int WIDEST = 40;

    private static final Set<Character.UnicodeScript> DOUBLE_WIDTH = Set.of(
            Character.UnicodeScript.HAN,
            Character.UnicodeScript.HIRAGANA,
            Character.UnicodeScript.KATAKANA,
            Character.UnicodeScript.HANGUL);

    private final List<Heading> headings = new ArrayList<>();
    private final List<String> rows = new ArrayList<>();

    /** Adds a column of text. */
    public TextTable text(String name) {
        headings.add(new Heading(Text.printable(name), false));
        return this;
    }

    /** Adds a column of numbers. */
    public TextTable number(String name) {
        headings.add(new Heading(Text.printable(name), true));
        return this;
    }

    /** Adds a row with one cell a column; an empty string is a blank. */
    public void add(List<String> cells) {
        List<String> shown = cells.stream().map(Text::printable).toList();
        for (int c = 0; c < headings.size(); c++) headings.get(c).fit(shown.get(c));
        rows.add(String.join(SEPARATOR, shown));
    }

    public void print(OutputStream out) throws IOException {
        Writer writer = new BufferedWriter(new OutputStreamWriter(out, UTF_8), 1 << 16);
        writer.write(line(c -> headings.get(c).title()));
        for (String row : rows) {
            String[] cells = row.split(SEPARATOR, -1);
            writer.write(line(c -> headings.get(c).place(cells[c])));
        }
        writer.flush();
    }

    private String line(IntFunction<String> cell) {
        StringBuilder line = new StringBuilder();
        for (int c = 0; c < headings.size(); c++) {
            if (rows.isEmpty() || headings.get(c).used)
                line.append(cell.apply(c)).append("  ");
        }
        return line.toString().stripTrailing() + "\n";
    }

    /** The terminal cells that text covers. */
    private static int width(String text) {
        int width = 0;
        for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
            int c = text.codePointAt(i);
            if (c < 0x300) width++;
            else if (c >= 0x1F300 || DOUBLE_WIDTH.contains(Character.UnicodeScript.of(c))) width += 2;
            else if (Character.getType(c) != Character.NON_SPACING_MARK) width++;
        }
        return width;
    }

    private static String blanks(int count) {
        return " ".repeat(Math.max(0, count));
    }

    /** A column's name, and the widths that its cells need before and after the decimal point. */
    private static final class Heading {
        private final String name;
        private final boolean numeric;
        private int before;
        private int after;
        private boolean used;

        Heading(String name, boolean numeric) {
            this.name = name;
            this.numeric = numeric;
        }

        void fit(String cell) {
            used |= !cell.isEmpty();
            before = Math.max(before, Math.min(WIDEST, width(cell) - fraction(cell)));
            after = Math.max(after, fraction(cell));
        }

        String title() {
            String padding = blanks(columnWidth() - width(name));
            return numeric ? padding + name : name + padding;
        }

        String place(String cell) {
            if (!numeric) return cell + blanks(columnWidth() - width(cell));
            String aligned = cell + blanks(after - fraction(cell));
            return blanks(columnWidth() - aligned.length()) + aligned;
        }

        private int columnWidth() {
            return Math.max(width(name), before + after);
        }

        private int fraction(String cell) {
            int point = numeric ? cell.indexOf('.') : -1;
            return point < 0 ? 0 : cell.length() - point;
        }
    }
}
