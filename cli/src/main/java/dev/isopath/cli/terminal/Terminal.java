package dev.isopath.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isopath.api.output.Text;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A command's three standard streams. Results go to standard output; all else goes to standard error, as UTF-8. */
public final class Terminal {
    private final InputStream in;
    private final OutputStream out;
    private final PrintStream err;
    private final boolean outIsFile;
    private boolean showsProgress;
    private boolean quiet;
    private int progressWidth;

    /**
     * A terminal on any streams.
     *
     * @param showsProgress whether a person is watching standard error
     * @param outIsFile whether results are sure not to land on the same screen
     */
    public Terminal(InputStream in, OutputStream out, OutputStream err, boolean showsProgress, boolean outIsFile) {
        this.in = in;
        this.out = out;
        this.err = new PrintStream(err, true, UTF_8);
        this.showsProgress = showsProgress;
        this.outIsFile = outIsFile;
    }

    /**
     * The streams of this process. Java cannot tell whether standard error is a terminal, so the launcher says. {@code
     * System.out} is not used, since it hides a failed write.
     */
    public static Terminal system() {
        return new Terminal(
                System.in,
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err),
                Boolean.getBoolean("isopath.terminal"),
                Files.isRegularFile(Path.of("/dev/stdout")));
    }

    public InputStream in() {
        return in;
    }

    /** Standard output, unbuffered. */
    public OutputStream out() {
        return new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                write(new byte[] {(byte) b}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                if (!outIsFile) endProgress();
                out.write(bytes, offset, length);
            }
        };
    }

    /** Leaves only errors on standard error. */
    public synchronized void beQuiet() {
        quiet = true;
        showsProgress = false;
    }

    /** One line on standard error, unless the user asked for quiet. */
    public synchronized void note(String message) {
        if (!quiet) error(message);
    }

    /** One line on standard error, whatever the user asked. */
    public synchronized void error(String message) {
        eraseProgress();
        err.print("isopath: " + Text.printable(message) + "\n");
    }

    /** The place of a fault in Isopath itself, for whoever mends it. */
    public synchronized void trace(Throwable fault) {
        fault.printStackTrace(err);
    }

    /** Takes the progress bar off the screen for good. */
    public synchronized void endProgress() {
        eraseProgress();
        showsProgress = false;
    }

    synchronized boolean showsProgress() {
        return showsProgress;
    }

    synchronized void drawProgress(String line) {
        if (!showsProgress) return;
        err.print("\r" + line + " ".repeat(Math.max(0, progressWidth - line.length())));
        progressWidth = Math.max(progressWidth, line.length());
    }

    synchronized void eraseProgress() {
        if (progressWidth > 0) err.print("\r" + " ".repeat(progressWidth) + "\r");
        progressWidth = 0;
    }
}
