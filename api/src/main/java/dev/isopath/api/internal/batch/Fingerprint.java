package dev.isopath.api.internal.batch;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.isopath.api.ReadOptions;
import dev.isopath.api.output.Release;
import dev.isopath.pricing.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * All that a run's results depend on, each part under the name that a user knows it by.
 *
 * @param format the version of a checkpoint's files
 * @param contents digests of the code and the tables
 * @param options values as they would be typed
 */
public record Fingerprint(int format, Map<String, String> contents, Map<String, String> options) {
    private static final int FORMAT = 1;
    private static final String NOT_GIVEN = "not given";

    /** The fingerprint of a run by this code, given each table's checksum by its name. */
    public static Fingerprint of(Map<String, String> tables, ReadOptions reading, Settings settings)
            throws IOException {
        Map<String, String> contents = new TreeMap<>(tables);
        contents.put("numerics", Numerics.digest());
        Map<String, String> options = new TreeMap<>();
        options.put("release", Release.version());
        options.put("date", reading.date().map(String::valueOf).orElse(NOT_GIVEN));
        options.put("model", reading.model().name().replace('_', '-'));
        options.put("date-order", reading.dateOrder().map(Enum::name).orElse(NOT_GIVEN));
        for (var setting : Json.MAPPER.readTree(Json.write(settings)).properties()) {
            JsonNode value = setting.getValue();
            options.put(setting.getKey(), value.isNull() ? NOT_GIVEN : Json.MAPPER.writeValueAsString(value));
        }
        options.replaceAll((name, value) -> value.replace("\"", "").toLowerCase(Locale.ROOT));
        return new Fingerprint(FORMAT, contents, options);
    }

    /** How a stored fingerprint differs from this one, for a user. Empty if it does not. */
    public List<String> differencesFrom(String stored) {
        Fingerprint earlier;
        try {
            JsonNode version = Json.MAPPER.readTree(stored).path("format");
            if (version.isInt() && version.intValue() != FORMAT) {
                return List.of("its format is " + version + ", and this release reads " + FORMAT);
            }
            earlier = Json.MAPPER.readValue(stored, Fingerprint.class);
        } catch (JsonProcessingException damaged) {
            earlier = null;
        }
        if (earlier == null || earlier.format != FORMAT || earlier.contents == null || earlier.options == null) {
            return List.of("its fingerprint is damaged");
        }
        List<String> differences = new ArrayList<>();
        for (String name : changed(earlier.contents, contents)) differences.add("the " + name + " changed");
        for (String name : changed(earlier.options, options)) {
            differences.add(name + " was " + earlier.options.getOrDefault(name, NOT_GIVEN) + " and is now "
                    + options.getOrDefault(name, NOT_GIVEN));
        }
        return differences;
    }

    private static List<String> changed(Map<String, String> before, Map<String, String> after) {
        return Stream.concat(before.keySet().stream(), after.keySet().stream())
                .distinct()
                .sorted()
                .filter(name -> !Objects.equals(before.get(name), after.get(name)))
                .toList();
    }
}
