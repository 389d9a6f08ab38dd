package org.slurmtwin.live.host.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hashing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.nio.file.attribute.UserPrincipalNotFoundException;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import org.slurmtwin.live.internal.Texts;
import org.slurmtwin.live.scaling.internal.ActionLog;

/** One of Slurm's secret keys. Content that a cluster may be using is never replaced. */
public record KeyFile(Path file, int bytes, UserPrincipal owner) {
  public static final int SLURM_KEY_BYTES = 1024;
  public static final int JWT_KEY_BYTES = 32;

  /** Slurm takes shorter keys without a word, except in slurm.jwks, where this is its least. */
  private static final int LEAST_BYTES = 16;

  private static final int TRIES = 3;
  private static final Set<PosixFilePermission> PRIVATE =
      PosixFilePermissions.fromString("rw-------");

  /** Throws an {@link IllegalArgumentException} if this host has no such user. */
  public static KeyFile of(Path file, int bytes, String owner) throws IOException {
    try {
      return new KeyFile(
          file,
          bytes,
          file.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(owner));
    } catch (UserPrincipalNotFoundException e) {
      throw new IllegalArgumentException(
          "there is no user " + owner + "; give SlurmUser as --owner", e);
    }
  }

  /** Returns what is wrong with the key, if anything. */
  public Optional<String> fault() throws IOException {
    if (!Files.exists(file)) {
      return Optional.of("does not exist");
    }
    PosixFileAttributes found = Files.readAttributes(file, PosixFileAttributes.class);
    String mode = PosixFilePermissions.toString(found.permissions());
    if (!found.isRegularFile()) {
      return Optional.of("is not a file");
    } else if (found.size() == 0) {
      return Optional.of("is empty");
    } else if (found.size() < LEAST_BYTES) {
      return Optional.of(
          "is short enough to guess; stop the cluster, remove it and make a new one");
    } else if (!found.owner().equals(owner)) {
      return Optional.of("belongs to " + found.owner().getName() + ", not " + owner.getName());
    }
    return isSafe(mode)
        ? Optional.empty()
        : Optional.of("has the mode " + mode + ", which Slurm refuses");
  }

  private static boolean isSafe(String mode) {
    return mode.startsWith("r") && mode.endsWith("---");
  }

  /** Returns the start of the key's SHA-256, by which two hosts' keys can be compared. */
  public String fingerprint() throws IOException {
    return Hashing.sha256().hashBytes(Files.readAllBytes(file)).toString().substring(0, 12);
  }

  /** Makes or mends the key. On shared storage a failure often passes, so it tries again. */
  public void ensure(ActionLog log, Duration pause) throws InterruptedException {
    for (int attempt = 1; ; attempt++) {
      try {
        mend(log);
        return;
      } catch (IOException e) {
        if (attempt == TRIES) {
          log.fail(file + " could not be made in " + TRIES + " tries: " + Texts.cause(e));
          return;
        }
        log.warn(file + " is tried again: " + Texts.cause(e));
        Thread.sleep(pause.toMillis() * attempt);
      }
    }
  }

  private void mend(ActionLog log) throws IOException {
    boolean exists = Files.exists(file);
    if (exists && !Files.isRegularFile(file)) {
      throw new IOException("it is not a file");
    } else if (!exists || Files.size(file) == 0) {
      if (log.does("make " + file)) {
        create(exists);
      }
      return;
    }
    if (!isSafe(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        && log.does("set the mode of " + file + " to 600")) {
      Files.setPosixFilePermissions(file, PRIVATE);
    }
    if (!Files.getOwner(file).equals(owner)
        && log.does("give " + file + " to " + owner.getName())) {
      Files.setOwner(file, owner);
    }
  }

  private void create(boolean overEmpty) throws IOException {
    Path target = overEmpty ? file.toRealPath() : file.toAbsolutePath();
    Path folder = requireNonNull(target.getParent());
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    byte[] key = new byte[bytes];
    new SecureRandom().nextBytes(key);
    Path draft =
        Files.createTempFile(
            folder, ".key", ".part", PosixFilePermissions.asFileAttribute(PRIVATE));
    try {
      Files.write(draft, key, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
      if (!Arrays.equals(key, Files.readAllBytes(draft))) {
        throw new IOException("it did not read back as written");
      }
      Files.setOwner(draft, owner);
      if (overEmpty && Files.size(target) == 0) {
        Files.delete(target);
      }
      Files.createLink(target, draft); // unlike a rename, this fails if another host was first
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
