package dev.isopath.api.internal.table;

import dev.isopath.api.InputException;
import dev.isopath.api.internal.format.ArrowRecords;
import dev.isopath.api.internal.format.PartRecords;
import dev.isopath.api.spi.Records;
import dev.isopath.api.spi.TableFormat;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;

/** Opens files by what their first bytes say they are. The library of a format is loaded only when it is met. */
public final class Documents {
    private static final int START_BYTES = 1024;
    private static final String ZIP = "PK\3\4";
    private static final String OLD_OFFICE = "\u00D0\u00CF\u0011\u00E0";
    private static final String GZIP = "\u001F\u008B";
    private static final String ARROW_FILE = "ARROW1";
    private static final String ARROW_STREAM = "\u00FF\u00FF\u00FF\u00FF";
    private static final String PARQUET = "PAR1";

    private Documents() {}

    public static Document open(Path file) {
        String name = file.toString();
        if (!Files.exists(file)) throw new InputException(name + " does not exist: check the path");
        try {
            if (Files.isDirectory(file)) return parts(file, name);
            if (Files.isRegularFile(file)) return open(file, name);
            try (InputStream pipe = Files.newInputStream(file)) {
                return spool(pipe, name);
            }
        } catch (AccessDeniedException denied) {
            throw new InputException(name + " may not be read: check its permissions", denied);
        } catch (IOException failure) {
            throw Sheet.unreadable(name, failure);
        }
    }

    /** Copies a stream to a file, since a table is read twice: once to learn its conventions, and once for its values. */
    public static Document spool(InputStream stream, String name) {
        try {
            Path copy = Files.createTempFile("isopath-", ".table");
            try {
                copy(stream, copy, name);
                return new Spooled(open(copy, name), copy);
            } catch (IOException | RuntimeException failure) {
                Files.deleteIfExists(copy);
                throw failure;
            }
        } catch (IOException failure) {
            throw new InputException(name + " cannot be copied to a temporary file: " + failure.getMessage(), failure);
        }
    }

    /** A table of typed columns. */
    public static Document typed(String name, Sheet.Opener opener) {
        return layout -> new Sheet(name, Sheet.Kind.COLUMNS, opener);
    }

    private static void copy(InputStream stream, Path copy, String name) throws IOException {
        // An interrupted command never reaches close().
        copy.toFile().deleteOnExit();
        try (OutputStream out = Files.newOutputStream(copy)) {
            byte[] buffer = new byte[1 << 16];
            long size = 0;
            for (int read = stream.read(buffer); read >= 0; read = stream.read(buffer)) {
                size += read;
                requireSize(name, size);
                out.write(buffer, 0, read);
            }
        }
    }

    private static Document open(Path file, String name) throws IOException {
        String start = start(file, name);
        if (start.startsWith(ZIP)) return Workbook.open(file, name);
        if (start.startsWith(OLD_OFFICE)) {
            throw new InputException(name + " is an .xls workbook or has a password: save it as plain .xlsx or CSV");
        }
        if (start.startsWith(GZIP)) throw new InputException(name + " is compressed: unpack it first");
        Optional<Sheet.Opener> columns = columns(file, name, start);
        return columns.isPresent() ? typed(name, columns.get()) : new DelimitedText(file, name);
    }

    private static String start(Path file, String name) throws IOException {
        requireSize(name, Files.size(file));
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(START_BYTES), StandardCharsets.ISO_8859_1);
        }
    }

    /** The reader of a file with typed columns. Empty for any other file. */
    private static Optional<Sheet.Opener> columns(Path file, String name, String start) {
        if (start.startsWith(ARROW_FILE)) return Optional.of(() -> ArrowRecords.ofFile(file));
        if (start.startsWith(ARROW_STREAM)) return Optional.of(() -> ArrowRecords.ofStream(file));
        // The search for other binary formats opens every jar, which would slow the start of a run on text.
        if (!start.startsWith(PARQUET) && isText(start)) return Optional.empty();
        for (TableFormat format : ServiceLoader.load(TableFormat.class, TableFormat.class.getClassLoader())) {
            if (start.startsWith(format.signature())) return Optional.of(() -> format.open(file));
        }
        if (start.startsWith(PARQUET)) {
            throw new InputException(name + " is Parquet, which needs isopath-cli on the class path: or use Arrow");
        }
        return Optional.empty();
    }

    private static boolean isText(String start) {
        return start.chars().allMatch(c -> c >= ' ' || Character.isWhitespace(c));
    }

    private static Document parts(Path folder, String name) throws IOException {
        List<Path> parts = PartRecords.list(folder);
        if (parts.isEmpty()) throw new InputException(name + " is a folder with no table in it: check the path");
        return typed(name, () -> new PartRecords(folder, parts, part -> openPart(part, name)));
    }

    private static Records openPart(Path part, String folder) {
        String name = part.toString();
        try {
            Optional<Sheet.Opener> columns =
                    Files.isRegularFile(part) ? columns(part, name, start(part, name)) : Optional.empty();
            return columns.orElseThrow(() -> new InputException(folder + " is a folder, and " + name
                            + " is not Parquet or Arrow: name one file, or keep only the parts of a table there"))
                    .open();
        } catch (IOException | RuntimeException failure) {
            throw Sheet.unreadable(name, failure);
        }
    }

    private static void requireSize(String name, long bytes) {
        if (bytes > TableLimits.FILE_BYTES) {
            throw new InputException(
                    name + " is over the limit of " + (TableLimits.FILE_BYTES >> 30) + " GB: split it");
        }
    }

    private record Spooled(Document content, Path copy) implements Document {
        @Override
        public Sheet sheet(InputLayout layout) {
            return content.sheet(layout);
        }

        @Override
        public Map<String, Sheet> namedSheets() {
            return content.namedSheets();
        }

        @Override
        public void refuseIfOnlyHidden(InputLayout layout) {
            content.refuseIfOnlyHidden(layout);
        }

        @Override
        public void close() {
            content.close();
            // If this fails, the copy goes when the JVM ends.
            var unused = copy.toFile().delete();
        }
    }
}
