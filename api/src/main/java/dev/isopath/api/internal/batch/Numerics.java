package dev.isopath.api.internal.batch;

import dev.isopath.engine.normal.NormalStream;
import dev.isopath.pricing.Pricer;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/** Identifies the code that turns a row into a result. The release's number would miss a build from edited source. */
final class Numerics {
    private Numerics() {}

    /** A digest of the classes of the engine, the pricer and the readers, whichever jars or folders hold them. */
    static String digest() throws IOException {
        MessageDigest digest = DigestUtils.getSha256Digest();
        add(digest, NormalStream.class, "dev/isopath/engine");
        add(digest, Pricer.class, "dev/isopath/pricing");
        add(digest, Numerics.class, "dev/isopath/api");
        return HexFormat.of().formatHex(digest.digest());
    }

    private static void add(MessageDigest digest, Class<?> member, String folder) throws IOException {
        Path home;
        try {
            home = Path.of(
                    member.getProtectionDomain().getCodeSource().getLocation().toURI());
        } catch (URISyntaxException e) {
            throw new IOException(e);
        }
        try (FileSystem jar = Files.isDirectory(home) ? null : FileSystems.newFileSystem(home);
                Stream<Path> files = Files.walk(jar == null ? home.resolve(folder) : jar.getPath(folder))) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                digest.update(Files.readAllBytes(file));
            }
        }
    }
}
