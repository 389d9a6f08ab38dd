package org.slurmtwin.live.scaling.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.io.Source;
import org.slurmtwin.io.Tree;
import org.slurmtwin.live.cloud.internal.AutoscaleConfig;
import org.slurmtwin.live.error.SourceException;
import org.slurmtwin.model.InputException;

/** The state file, and the locks that keep two copies from acting at once. */
final class StateFolder {
  static final String FILE = "slurmtwin-state.json";

  /**
   * Closing any channel on a file drops all of this process's locks on it, so only one may open.
   */
  private static final Set<Path> LOCKED_HERE = ConcurrentHashMap.newKeySet();

  private final Path folder;
  private final Path file;
  private final String cluster;
  private String saved = "";

  StateFolder(Path folder, String cluster) {
    this.folder = folder;
    this.cluster = cluster;
    file = folder.resolve(FILE);
  }

  /**
   * Finds the folder. Root and SlurmUser must come to the same one, so the caller's own rights play
   * no part. azslurm's config_dir is root's, whereas StateSaveLocation is SlurmUser's and is shared
   * between controllers too.
   */
  static Path locate(AutoscaleConfig config, Slurm slurm) throws IOException {
    Path beside = config.configDir();
    if (config.stateDir().isPresent() || Files.exists(beside.resolve(FILE))) {
      return config.stateDir().orElse(beside);
    }
    Map<String, String> slurmConfig = slurm.config();
    String user = slurmConfig.getOrDefault("SlurmUser", "root").replaceFirst("\\(\\d+\\)$", "");
    String saveLocation = slurmConfig.getOrDefault("StateSaveLocation", "");
    boolean writable =
        user.equals("root")
            || (Files.exists(beside) && Files.getOwner(beside).getName().equals(user));
    return writable || saveLocation.isEmpty() ? beside : Path.of(saveLocation);
  }

  /** The kernel lets go of a lock when its process dies, so none is ever stale. */
  Closeable lock(String name, Duration patience, String complaint) throws IOException {
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    Path path = folder.toRealPath().resolve("slurmtwin-" + name + ".lock");
    long deadline = System.nanoTime() + patience.toNanos();
    while (true) {
      Closeable lock = LOCKED_HERE.add(path) ? tryLock(path) : null;
      if (lock != null) {
        return lock;
      } else if (System.nanoTime() - deadline >= 0) {
        throw new SourceException(complaint + ": it holds " + path);
      }
      try {
        Thread.sleep(50);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException("interrupted while waiting for " + path);
      }
    }
  }

  private @Nullable Closeable tryLock(Path path) throws IOException {
    FileChannel channel = null;
    boolean held = false;
    try {
      boolean fresh = !Files.exists(path);
      channel =
          FileChannel.open(
              path, StandardOpenOption.CREATE, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS);
      if (fresh) {
        giveToFolderOwner(path);
      }
      held = channel.tryLock() != null;
      FileChannel open = channel;
      return held ? () -> release(path, open) : null;
    } finally {
      if (!held) {
        release(path, channel);
      }
    }
  }

  private static void release(Path path, @Nullable FileChannel channel) throws IOException {
    try {
      if (channel != null) {
        channel.close();
      }
    } finally {
      LOCKED_HERE.remove(path);
    }
  }

  /** A damaged file only costs what it held. One that is not ours to overwrite is refused. */
  PersistentState load(ActionLog log) throws IOException {
    saved = "";
    if (!Files.exists(file)) {
      return new PersistentState();
    }
    String text = new String(Files.readAllBytes(file), UTF_8);
    Tree json;
    try {
      json = Tree.json(Source.of(file.toString(), text));
    } catch (InputException e) {
      return afresh(log);
    }
    Tree version = json.get("version");
    Tree owner = json.get("cluster");
    if (version.kind() == Tree.Kind.NUMBER
        && !version.text().equals(Integer.toString(PersistentState.VERSION))) {
      throw version
          .place()
          .hidden()
          .refusal(
              "state-version",
              "this state is of version "
                  + version.text()
                  + ", and only "
                  + PersistentState.VERSION
                  + " is known",
              "run the slurmtwin that wrote it, or remove the file");
    } else if (owner.isPresent() && !owner.text().equals(cluster)) {
      throw owner
          .place()
          .hidden()
          .refusal(
              "state-cluster",
              "this is the state of the cluster " + owner.text(),
              "give each cluster its own state_dir");
    }
    try {
      PersistentState memory = PersistentState.of(json);
      saved = text;
      return memory;
    } catch (IllegalArgumentException e) {
      return afresh(log);
    }
  }

  private PersistentState afresh(ActionLog log) {
    log.warn(
        file
            + " is damaged, so back-offs and what was seen of each VM are forgotten; check SuspendExcNodes for nodes that are no longer kept alive");
    return new PersistentState();
  }

  /** For the holder of the lock. */
  void save(PersistentState memory) throws IOException {
    String text = memory.toJson(cluster);
    if (text.equals(saved)) {
      return;
    }
    Path draft = folder.resolve("." + FILE + ".part");
    Files.deleteIfExists(draft); // of a process that was killed
    // Synced, since a start that follows must be remembered by whichever controller comes next.
    Files.writeString(
        draft,
        text,
        StandardOpenOption.CREATE_NEW,
        StandardOpenOption.WRITE,
        StandardOpenOption.SYNC);
    giveToFolderOwner(draft);
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    saved = text;
  }

  /** What root makes by hand must not lock SlurmUser out. */
  private void giveToFolderOwner(Path made) {
    try {
      Files.getFileAttributeView(made, PosixFileAttributeView.class, LinkOption.NOFOLLOW_LINKS)
          .setOwner(Files.getOwner(folder));
    } catch (IOException e) {
      // Only root may give a file away, and only root needs to.
    }
  }
}
