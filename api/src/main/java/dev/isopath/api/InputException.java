package dev.isopath.api;

/** An input cannot be read at all, so nothing could run. The message names the file and the remedy, for a user. */
public final class InputException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public InputException(String message) {
        super(message);
    }

    public InputException(String message, Throwable cause) {
        super(message, cause);
    }
}
