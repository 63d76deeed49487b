package dev.isopath.api.output;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;

/** The release of Isopath. With the trade, its market and the settings, it fixes every bit of a result. */
public final class Release {
    private Release() {}

    public static String version() {
        try (InputStream in = Release.class.getResourceAsStream("version.txt")) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
