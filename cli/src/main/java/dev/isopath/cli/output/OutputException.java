package dev.isopath.cli.output;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** Results cannot be written. The message is for the user. */
public final class OutputException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final boolean readerLeft;

    public OutputException(String place, String reason) {
        super("cannot write " + place + ": " + reason);
        readerLeft = false;
    }

    public OutputException(String place, IOException cause) {
        this(place, cause, false);
    }

    OutputException(String place, IOException cause, boolean readerLeft) {
        super("cannot write " + place + ": " + reason(cause), cause);
        this.readerLeft = readerLeft;
    }

    /** Whether the reader at the other end of a pipe has left, as {@code head} does. That is no fault. */
    public boolean readerLeft() {
        return readerLeft;
    }

    private static String reason(IOException cause) {
        if (cause instanceof NoSuchFileException) return "its folder does not exist";
        if (cause instanceof AccessDeniedException) return "permission denied";
        String reason = cause instanceof FileSystemException system ? system.getReason() : cause.getMessage();
        return Objects.requireNonNullElse(reason, "the system gave no reason");
    }
}
