package dev.isopath.api.output;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.util.HexFormat;

/** How numbers and users' text are spelled for people to read. */
public final class Text {
    private Text() {}

    /** The shortest digits that read back to the same bits. {@code Double.toString} gives others before JDK 19. */
    public static String of(double value) {
        return NumberOutput.toString(value, true);
    }

    /** The text with each character that would steer a terminal written out as a backslash, a u and its code. */
    public static String printable(String text) {
        return spellOut(text, "");
    }

    /** As {@link #printable}, but keeping tabs and line ends. */
    public static String printableLines(String text) {
        return spellOut(text.replace("\r\n", "\n"), "\t\n");
    }

    /** Whether a character is a control, or reorders or breaks the line on which it is shown. */
    public static boolean steers(int character) {
        return Character.isISOControl(character)
                || (character >= 0x2028 && character <= 0x202E)
                || (character >= 0x2066 && character <= 0x2069);
    }

    private static String spellOut(String text, String kept) {
        StringBuilder shown = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (steers(c) && kept.indexOf(c) < 0)
                shown.append("\\u").append(HexFormat.of().toHexDigits(c));
            else shown.append(c);
        }
        return shown.toString();
    }
}
