package dev.isopath.api.internal.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isopath.api.InputException;
import dev.isopath.api.spi.Records;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a table that Spark, DuckDB, Polars or pyarrow wrote as a folder of parts, one part after another. A
 * subfolder named {@code key=value}, as in Hive's partitioning, gives that column to the parts in it.
 */
public final class PartRecords implements Records {
    private static final String NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__";
    private static final Pattern DIGITS = Pattern.compile("\\d{1,20}");

    /** With one of these, the table is not all its files: a log says which are current, or a job is still writing. */
    private static final Set<String> NOT_PLAIN = Set.of("_delta_log", "_spark_metadata", ".hoodie", "_temporary");

    private final Path folder;
    private final Iterator<Path> parts;
    private final Function<Path, Records> opener;
    private List<String> columns = List.of();
    private @Nullable Part part;
    private long line = -1;

    /** An open part, and where each of the table's columns is among its own and its partition's. */
    private record Part(Records records, List<String> partitionValues, List<Integer> positions) {}

    /** The parts must be at least one. The first record of each holds its columns' names. */
    public PartRecords(Path folder, List<Path> parts, Function<Path, Records> opener) {
        this.folder = folder;
        this.parts = parts.iterator();
        this.opener = opener;
    }

    /** A folder's files in the order of their numbers, without markers and checksums such as {@code _SUCCESS}. */
    public static List<Path> list(Path folder) throws IOException {
        List<Path> entries;
        try (Stream<Path> listing = Files.list(folder)) {
            entries = listing.sorted(Comparator.comparing(PartRecords::paddedName))
                    .toList();
        }
        List<Path> parts = new ArrayList<>();
        for (Path entry : entries) {
            String name = entry.getFileName().toString();
            if (NOT_PLAIN.contains(name)) {
                throw new InputException(folder + " holds " + name
                        + ", so its files may not be the current table: export the table as plain Parquet");
            }
            if (name.startsWith(".") || (name.startsWith("_") && !name.contains("="))) continue;
            if (Files.isDirectory(entry) && name.contains("=")) parts.addAll(list(entry));
            else parts.add(entry);
        }
        return parts;
    }

    private static String paddedName(Path entry) {
        return DIGITS.matcher(entry.getFileName().toString())
                .replaceAll(number -> "0".repeat(20 - number.group().length()) + number.group());
    }

    @Override
    public @Nullable List<? extends @Nullable Object> next() throws IOException {
        line++;
        if (part == null) {
            part = open(parts.next());
            return columns;
        }
        var stored = part.records().next();
        while (stored == null) {
            if (!parts.hasNext()) return null;
            part.records().close();
            part = open(parts.next());
            stored = part.records().next();
        }
        List<@Nullable Object> values = new ArrayList<>(stored);
        values.addAll(part.partitionValues());
        List<@Nullable Object> ordered = new ArrayList<>();
        for (int position : part.positions()) ordered.add(values.get(position));
        return ordered;
    }

    private Part open(Path file) throws IOException {
        Records records = opener.apply(file);
        try {
            List<String> names = new ArrayList<>();
            Objects.requireNonNull(records.next()).forEach(name -> names.add(String.valueOf(name)));
            Map<String, String> partition = partition(file);
            // Some writers keep the key in the part as well.
            names.forEach(partition::remove);
            names.addAll(partition.keySet());
            if (part == null) columns = names;
            return new Part(records, List.copyOf(partition.values()), positions(names, file));
        } catch (IOException | RuntimeException failure) {
            records.close();
            throw failure;
        }
    }

    private List<Integer> positions(List<String> names, Path file) {
        if (!names.stream().sorted().toList().equals(columns.stream().sorted().toList())) {
            throw new InputException(
                    file + " has other columns than the parts before it: keep only one table's parts in " + folder);
        }
        // A name that occurs twice takes its positions in turn.
        List<@Nullable String> free = new ArrayList<>(names);
        List<Integer> positions = new ArrayList<>();
        for (String column : columns) {
            int position = free.indexOf(column);
            free.set(position, null);
            positions.add(position);
        }
        return positions;
    }

    private Map<String, String> partition(Path file) {
        Map<String, String> partition = new LinkedHashMap<>();
        Path path = folder.relativize(file);
        for (int level = 0; level < path.getNameCount() - 1; level++) {
            String[] pair = path.getName(level).toString().split("=", 2);
            partition.put(decode(pair[0]), pair[1].equals(NULL_PARTITION) ? "" : decode(pair[1]));
        }
        return partition;
    }

    /** Hive escapes as URLs do, but a plus is a plus. */
    private static String decode(String escaped) {
        return URLDecoder.decode(escaped.replace("+", "%2B"), UTF_8);
    }

    @Override
    public long line() {
        return line;
    }

    @Override
    public void close() throws IOException {
        if (part != null) part.records().close();
    }
}
