package org.slurmtwin.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AtomicFilesTest {
  @TempDir Path folder;

  @Test
  void withoutACommitTheOldFileStaysAndNoDraftIsLeft() throws IOException {
    Path file = Files.writeString(folder.resolve("a"), "old");
    try (var files = new AtomicFiles()) {
      files.open(file).write('x');
    }
    assertThat(file).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("a");
  }

  @Test
  void aReplacedFileKeepsItsModeAndItsLinks() throws IOException {
    Path file = Files.writeString(folder.resolve("a"), "old");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
    Path link = Files.createSymbolicLink(folder.resolve("link"), file);

    AtomicFiles.write(link, "new");

    assertThat(link).isSymbolicLink();
    assertThat(file).hasContent("new");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-r-----");
  }

  @Test
  void aNewFileGetsItsFolderAndTheModeAskedFor() throws IOException {
    Path file = folder.resolve("new/secret");
    try (var files = new AtomicFiles()) {
      files.open(file, "rw-------").write('x');
      files.commit();
    }
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
  }

  @Test
  void withoutACommitTheFoldersThatItMadeGoToo() throws IOException {
    Path kept = Files.createDirectory(folder.resolve("kept"));
    try (var files = new AtomicFiles()) {
      files.open(kept.resolve("new/newer/a")).write('x');
    }
    assertThat(kept).isEmptyDirectory();
  }

  @Test
  void aScratchFolderOutlivesTheCommitAndGoesOnClosing() throws IOException {
    Path scratch;
    try (var files = new AtomicFiles()) {
      scratch = files.scratch();
      Files.writeString(scratch.resolve("a"), "x");
      files.commit();
      assertThat(scratch.resolve("a")).hasContent("x");
    }
    assertThat(scratch).doesNotExist();
  }

  @Test
  void aFailedWriteThatWasSwallowedStillStopsTheCommit() throws IOException {
    Path file = Files.writeString(folder.resolve("a"), "old");
    try (var files = new AtomicFiles()) {
      var stream = files.open(file);
      stream.close();
      new PrintStream(stream, true, UTF_8).print("lost");
      assertThatIOException()
          .isThrownBy(files::commit)
          .withMessageContaining(file + " cannot be written");
    }
    assertThat(file).hasContent("old");
  }
}
