package dev.isopath.api.output;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A file that appears whole or not at all. Its bytes go to a hidden neighbour, which {@link #commit} renames. Closing
 * without that, or the end of the JVM, removes the neighbour and leaves any earlier file as it was.
 *
 * <p>A new file has the permissions that the umask gives. One that replaces another has that one's, and a symbolic
 * link is written through.
 */
public final class PendingFile implements AutoCloseable {
    private final Path target;
    private final Path draft;
    private final FileChannel channel;
    private final Thread onExit = new Thread(this::deleteDraft, "isopath-pending-file");

    private PendingFile(Path target, Path draft, FileChannel channel) {
        this.target = target;
        this.draft = draft;
        this.channel = channel;
    }

    /** Fails at once if the file could not be written, so call it before a long computation. */
    public static PendingFile create(Path path) throws IOException {
        boolean replaces = exists(path);
        Path target = replaces ? path.toRealPath() : path.toAbsolutePath();
        if (replaces ? !Files.isRegularFile(target) : Files.isSymbolicLink(target)) {
            throw new FileSystemException(path.toString(), null, "it is a folder, a device or a broken link");
        }
        if (replaces && !Files.isWritable(target)) throw new AccessDeniedException(path.toString());
        Path draft = target.resolveSibling(
                ".isopath-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp");
        PosixFileAttributeView earlier =
                replaces ? Files.getFileAttributeView(target, PosixFileAttributeView.class) : null;
        FileChannel channel = earlier == null
                ? FileChannel.open(draft, CREATE_NEW, WRITE)
                : FileChannel.open(
                        draft,
                        Set.of(CREATE_NEW, WRITE),
                        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        PendingFile file = new PendingFile(target, draft, channel);
        try {
            Runtime.getRuntime().addShutdownHook(file.onExit);
            if (earlier != null) file.shareLike(earlier.readAttributes());
        } catch (IOException | IllegalStateException e) {
            file.close();
            throw e;
        }
        return file;
    }

    public WritableByteChannel channel() {
        return channel;
    }

    /** Puts the file in place. Its bytes reach the disk first, so that a power cut cannot leave it short. */
    public void commit() throws IOException {
        channel.force(false);
        channel.close();
        Files.move(draft, target, ATOMIC_MOVE);
    }

    @Override
    public void close() throws IOException {
        deleteDraft();
        try {
            Runtime.getRuntime().removeShutdownHook(onExit);
        } catch (IllegalStateException shuttingDown) {
            // The hook is running, and has nothing left to do.
        }
        channel.close();
    }

    /** Unlike {@code Files.exists}, reports a name that the file system refuses. */
    private static boolean exists(Path path) throws IOException {
        try {
            path.getFileSystem().provider().checkAccess(path);
            return true;
        } catch (NoSuchFileException absent) {
            return false;
        }
    }

    private void shareLike(PosixFileAttributes earlier) throws IOException {
        PosixFileAttributeView view = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
        Set<PosixFilePermission> permissions = new HashSet<>(earlier.permissions());
        try {
            view.setGroup(earlier.group());
        } catch (FileSystemException notAMember) {
            // Another group must not inherit what the earlier one was allowed.
            permissions.removeAll(PosixFilePermissions.fromString("---rwx---"));
        }
        view.setPermissions(permissions);
    }

    private void deleteDraft() {
        draft.toFile().delete();
    }
}
