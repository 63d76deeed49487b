package dev.isopath.api.internal.table;

import dev.isopath.api.InputException;
import dev.isopath.api.spi.Records;
import java.io.IOException;
import java.util.Optional;

/**
 * Raw rows that can be read any number of times.
 *
 * @param place what messages call it: the file, and the sheet if it is in a workbook
 */
public record Sheet(String place, Kind kind, Opener opener) {
    /** How the cells are stored. */
    public enum Kind {
        COMMA_SEPARATED,
        OTHERWISE_SEPARATED,
        WORKBOOK,
        /** Typed columns, whose names are the first row. */
        COLUMNS;

        boolean isText() {
            return this == COMMA_SEPARATED || this == OTHERWISE_SEPARATED;
        }
    }

    /** Starts a pass over the rows. */
    public interface Opener {
        Records open() throws IOException;
    }

    String locate(long line) {
        return place + (kind.isText() ? ", line " : ", row ") + line;
    }

    Optional<Header> findHeader(InputLayout layout) {
        try (Records records = opener.open()) {
            if (kind != Kind.COLUMNS) return Header.find(records, layout);
            return Optional.ofNullable(Line.next(records)).map(names -> new Header(layout, names));
        } catch (IOException | RuntimeException failure) {
            throw unreadable(place, failure);
        }
    }

    /** Format libraries meet a damaged file with any exception at all, and each must reach a user as a message. */
    static InputException unreadable(String place, Exception failure) {
        if (failure instanceof InputException explained) return explained;
        return new InputException(
                place + " cannot be read" + detail(failure) + ": it may be damaged or cut short, so save it again",
                failure);
    }

    /** What a library said of the first cause, in brackets. */
    static String detail(Throwable failure) {
        if (failure.getCause() != null) return detail(failure.getCause());
        return failure.getMessage() == null ? "" : " (" + Words.quote(failure.getMessage()) + ")";
    }
}
