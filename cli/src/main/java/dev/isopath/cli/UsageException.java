package dev.isopath.cli;

/** Options that cannot be followed as given. The message names them, and the remedy. */
final class UsageException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    UsageException(String message) {
        super(message);
    }
}
