package dev.isopath.api.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class PendingFileTest {
    @TempDir
    Path folder;

    @Test
    void withoutACommitTheEarlierFileStaysAndNothingElse() throws IOException {
        Path path = Files.writeString(folder.resolve("a.csv"), "earlier");
        try (PendingFile file = PendingFile.create(path)) {
            file.channel().write(UTF_8.encode("half"));
            assertThat(path).hasContent("earlier");
        }
        assertThat(path).hasContent("earlier");
        assertThat(folder.toFile().list()).containsExactly("a.csv");
    }

    @Test
    void aNewFileHasTheUsualPermissions() throws IOException {
        Path usual = Files.createFile(folder.resolve("usual"));
        assertThat(Files.getPosixFilePermissions(write(folder.resolve("new"))))
                .isEqualTo(Files.getPosixFilePermissions(usual));
    }

    @Test
    void aReplacedFileKeepsItsPermissionsAndItsLinks() throws IOException {
        Path real = Files.writeString(folder.resolve("real"), "earlier");
        Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-r-----"));
        Path link = write(Files.createSymbolicLink(folder.resolve("link"), real));
        assertThat(link).isSymbolicLink();
        assertThat(real).hasContent("whole");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
                .isEqualTo("rw-r-----");
    }

    @Test
    void aPlaceThatCannotHoldTheFileIsRefusedAtOnce() {
        assertThatThrownBy(() -> PendingFile.create(folder)).isInstanceOf(FileSystemException.class);
        assertThatThrownBy(() -> PendingFile.create(folder.resolve("missing/a.csv")))
                .isInstanceOf(NoSuchFileException.class);
        assertThatThrownBy(() -> PendingFile.create(folder.resolve("a".repeat(300))))
                .isInstanceOf(FileSystemException.class);
    }

    private static Path write(Path path) throws IOException {
        try (PendingFile file = PendingFile.create(path)) {
            file.channel().write(UTF_8.encode("whole"));
            file.commit();
        }
        return path;
    }
}
