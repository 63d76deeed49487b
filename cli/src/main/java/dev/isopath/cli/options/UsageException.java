package dev.isopath.cli.options;

/** Options that cannot be followed as given. The message names them, and the remedy. */
public final class UsageException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public UsageException(String message) {
        super(message);
    }
}
