package org.slurmtwin.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;

/**
 * A set of files that replace their old versions only once all are written. Closing without {@link
 * #commit} leaves the old ones as they were. A replaced file keeps its mode, and a link its target.
 *
 * <p>Here alone is it decided what may be replaced: {@link #open} takes only an earlier result,
 * {@link #replace} any file that the command has not read, and {@link #edit} any file. Each throws
 * {@link InputException} at another.
 */
public final class AtomicFiles implements Closeable {
  private enum Claim {
    RESULT,
    REPLACE,
    EDIT
  }

  private record Draft(Path draft, Path target, DraftStream stream) {}

  /** The sets that have something on disk to clear away. Also the lock of every set. */
  private static final Set<AtomicFiles> UNFINISHED = new LinkedHashSet<>();

  private static boolean abandoned;

  private final List<Draft> drafts = new ArrayList<>();
  private final Deque<Path> newFolders = new ArrayDeque<>();
  private final List<Path> scratches = new ArrayList<>();
  private @Nullable Predicate<Path> ownFiles;

  /**
   * For a shutdown hook: waits for a commit that is under way, removes every draft of this process,
   * and makes all further writing fail.
   */
  public static void abandonAll() {
    synchronized (UNFINISHED) {
      abandoned = true;
      List.copyOf(UNFINISHED).forEach(AtomicFiles::removeLeftovers);
    }
  }

  /** Writes UTF-8 text to a file that the user named. */
  public static void write(Path file, String text) throws IOException {
    writeOne(file, text, Claim.REPLACE);
  }

  /** Writes one file of a result folder. */
  public static void writeResult(Path file, String text) throws IOException {
    writeOne(file, text, Claim.RESULT);
  }

  /** Writes the new text of a file that the command is documented to edit. */
  public static void edit(Path file, String text) throws IOException {
    writeOne(file, text, Claim.EDIT);
  }

  private static void writeOne(Path file, String text, Claim claim) throws IOException {
    try (var files = new AtomicFiles()) {
      files.begin(file, null, claim).write(text.getBytes(UTF_8));
      files.commit();
    }
  }

  /** Refuses now what {@link #open} would refuse after a long run. */
  public static void checkResults(Path folder, String... names) throws IOException {
    for (String name : names) {
      new AtomicFiles().check(folder.resolve(name), Claim.RESULT);
    }
  }

  /** Deletes a file that an earlier result had and this one lacks. Any other file stays. */
  public static void removeStale(Path file) throws IOException {
    if (Files.isRegularFile(file) && !FilesRead.includes(file) && ResultSignatures.isResult(file)) {
      Files.deleteIfExists(file);
    }
  }

  /**
   * For a saved scenario, whose files look like a user's: says which ones {@link #open} replaces.
   */
  public void owning(Predicate<Path> earlierFiles) {
    ownFiles = earlierFiles;
  }

  /** Returns an unbuffered stream for a file of a result folder, which is created if need be. */
  public OutputStream open(Path file) throws IOException {
    return begin(file, null, Claim.RESULT);
  }

  /** The same with a mode, such as {@code rw-------}, that holds from the file's first byte. */
  public OutputStream open(Path file, String mode) throws IOException {
    return begin(file, mode, Claim.RESULT);
  }

  /** Opens a file that the user named. Without a mode it keeps the one that it has. */
  public OutputStream replace(Path file, @Nullable String mode) throws IOException {
    return begin(file, mode, Claim.REPLACE);
  }

  /** Opens a file that the command is documented to edit. */
  public OutputStream openToEdit(Path file, @Nullable String mode) throws IOException {
    return begin(file, mode, Claim.EDIT);
  }

  private void check(Path file, Claim claim) throws IOException {
    if (claim == Claim.EDIT || !Files.isRegularFile(file)) {
      return;
    }
    if (FilesRead.includes(file)) {
      throw refusal(file + " is an input of this command");
    }
    if (claim == Claim.RESULT
        && !(ownFiles == null ? ResultSignatures.isResult(file) : ownFiles.test(file))) {
      throw refusal(file + " is not an earlier result of slurmtwin's");
    }
  }

  private static InputException refusal(String cause) {
    return new InputException(
        Diagnostic.fatal(
            "would-overwrite",
            null,
            cause + ", so nothing is written",
            "choose another place with -o, or move the file"));
  }

  /** Returns a private temporary folder, which closing removes with all that it holds. */
  public Path scratch() throws IOException {
    synchronized (UNFINISHED) {
      enlist();
      Path folder = Files.createTempDirectory("slurmtwin");
      scratches.add(folder);
      return folder;
    }
  }

  private void enlist() throws InterruptedIOException {
    if (abandoned) {
      throw new InterruptedIOException("interrupted; no file is left half written");
    }
    UNFINISHED.add(this);
  }

  private OutputStream begin(Path file, @Nullable String mode, Claim claim) throws IOException {
    synchronized (UNFINISHED) {
      enlist();
      // First, since a name such as new/../jobs.csv leads to its file only once the folder exists.
      createFolder(requireNonNullElse(file.toAbsolutePath().getParent(), file));
      check(file, claim);
      return draft(file, mode == null ? null : PosixFilePermissions.fromString(mode));
    }
  }

  private OutputStream draft(Path file, @Nullable Set<PosixFilePermission> mode)
      throws IOException {
    boolean exists = Files.exists(file);
    if (exists && !Files.isRegularFile(file)) {
      throw new FileAlreadyExistsException(file.toString());
    }
    Path target = exists ? file.toRealPath() : file.toAbsolutePath();

    boolean posix = target.getFileSystem().supportedFileAttributeViews().contains("posix");
    PosixFileAttributes old =
        posix && exists ? Files.readAttributes(target, PosixFileAttributes.class) : null;
    Set<PosixFilePermission> wanted =
        !posix ? null : mode != null || old == null ? mode : old.permissions();
    Draft draft = create(file, target, wanted);
    drafts.add(draft);
    if (wanted != null) {
      Files.setPosixFilePermissions(draft.draft(), wanted); // creation was subject to the umask
    }
    if (old != null) {
      keepOwner(old, draft.draft());
    }
    return draft.stream();
  }

  private void createFolder(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      createFolder(requireNonNull(folder.getParent()));
      if (!Files.isDirectory(folder)) { // a name such as new/.. exists by now
        newFolders.push(Files.createDirectories(folder));
      }
    }
  }

  private static Draft create(Path file, Path target, @Nullable Set<PosixFilePermission> mode)
      throws IOException {
    FileAttribute<?>[] attributes =
        mode == null
            ? new FileAttribute<?>[0]
            : new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(mode)};
    for (int attempt = 0; ; attempt++) {
      Path draft = target.resolveSibling("." + target.getFileName() + "." + attempt + ".part");
      try {
        var channel = Files.newByteChannel(draft, Set.of(CREATE_NEW, WRITE), attributes);
        return new Draft(draft, target, new DraftStream(file, Channels.newOutputStream(channel)));
      } catch (FileAlreadyExistsException e) {
        // Another writer's draft: take the next name.
      } catch (IOException e) {
        throw DraftStream.failure(file, e);
      }
    }
  }

  private static void keepOwner(PosixFileAttributes old, Path draft) {
    var view = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
    try {
      view.setGroup(old.group());
      view.setOwner(old.owner());
    } catch (IOException e) {
      // Only root may give a file away; anyone else becomes the owner, as with an editor.
    }
  }

  /** Puts every file in its place. */
  public void commit() throws IOException {
    for (Draft draft : drafts) {
      draft.stream().finish();
    }
    synchronized (UNFINISHED) {
      enlist();
      for (Draft draft : drafts) {
        Files.move(draft.draft(), draft.target(), ATOMIC_MOVE);
      }
      drafts.clear();
      newFolders.clear();
    }
  }

  @Override
  public void close() throws IOException {
    for (Draft draft : drafts) {
      try {
        draft.stream().close();
      } catch (IOException e) {
        // Its content is not wanted, and the other drafts must still go.
      }
    }
    synchronized (UNFINISHED) {
      removeLeftovers();
      drafts.clear();
      newFolders.clear();
      scratches.clear();
    }
  }

  private void removeLeftovers() {
    drafts.forEach(draft -> remove(draft.draft(), false));
    newFolders.forEach(folder -> remove(folder, false));
    scratches.forEach(folder -> remove(folder, true));
    scratches.forEach(FilesRead::forget);
    UNFINISHED.remove(this);
  }

  private static void remove(Path path, boolean withContent) {
    try {
      if (withContent) {
        MoreFiles.deleteRecursively(path, RecursiveDeleteOption.ALLOW_INSECURE);
      } else {
        Files.deleteIfExists(path);
      }
    } catch (IOException e) {
      // Such as a new folder that another writer has begun to use.
    }
  }
}
