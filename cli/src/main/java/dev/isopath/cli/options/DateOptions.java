package dev.isopath.cli.options;

import dev.isopath.api.DateOrder;
import dev.isopath.api.InputException;
import dev.isopath.api.ReadOptions;
import dev.isopath.api.TypedDate;
import dev.isopath.pricing.market.ModelChoice;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that reads tables. */
public final class DateOptions {
    @Option(
            names = "--date",
            paramLabel = "D",
            order = 2,
            description = "The day taken as today, such as 2025-03-04. Needed once a book or a market holds a date.")
    private @Nullable String date;

    @Option(
            names = "--date-order",
            paramLabel = "dmy|mdy",
            order = 3,
            description = "How 3/6/2025 is meant, where its file does not show.")
    private @Nullable DateOrder dateOrder;

    @Option(
            names = "--ignore",
            paramLabel = "NAME",
            order = 4,
            description = "A column, or a market's file or sheet, that is your own and would be refused as not applied."
                    + " Repeat it, or separate names by commas.")
    private List<String> ignored = new ArrayList<>();

    public ReadOptions readOptions(ModelChoice model) {
        // A heading may itself hold a comma, so the whole counts as a name too.
        List<String> names = ignored.stream()
                .flatMap(typed -> Stream.concat(Stream.of(typed), Stream.of(typed.split(",", -1))))
                .distinct()
                .toList();
        ReadOptions options = new ReadOptions(Optional.empty(), Optional.ofNullable(dateOrder), model, names);
        try {
            return date == null ? options : options.withDate(TypedDate.parse(date, options));
        } catch (InputException e) {
            throw new UsageException("--date: " + e.getMessage());
        }
    }
}
