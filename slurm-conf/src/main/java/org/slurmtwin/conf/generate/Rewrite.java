package org.slurmtwin.conf.generate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slurmtwin.conf.syntax.ConfFile;
import org.slurmtwin.conf.syntax.Line;
import org.slurmtwin.conf.syntax.SourceText;
import org.slurmtwin.io.InputFiles;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.Hostlist;

/**
 * Works out what each generated file becomes in a folder that may hold a person's lines. Text here
 * has a character for each byte, so that those lines stay the same in any encoding.
 */
final class Rewrite {
  private final ConfigSet set;
  private final Path folder;
  private final Consumer<Diagnostic> warnings;

  Rewrite(ConfigSet set, Path folder, Consumer<Diagnostic> warnings) {
    this.set = set;
    this.folder = folder;
    this.warnings = warnings;
  }

  static List<Line> lines(String text) {
    return ConfFile.parse(SourceText.of("", text)).lines();
  }

  /** Returns the bytes that a file has now, which are none if it is missing. */
  byte[] before(String name) throws IOException {
    Path file = folder.resolve(name);
    return Files.isRegularFile(file) ? InputFiles.read(file, InputFiles.MOST_BYTES) : new byte[0];
  }

  byte[] after(String name, ConfigFile file) throws IOException {
    byte[] before = before(name);
    if (file.kind() == ConfigFile.Kind.SEED) {
      return Files.isRegularFile(folder.resolve(name)) ? before : file.text().getBytes(UTF_8);
    }
    List<Line> old = lines(new String(before, ISO_8859_1));
    List<Line> fresh = generated(name);
    byte[] azure = name.equals("gres.conf") ? before("azure.conf") : new byte[0];
    Supplier<Hostlist> cloudNodes = Suppliers.memoize(() -> cloudNodes(azure));
    var merge =
        new Merge(
            old,
            Authorship.of(
                name, old, fresh, line -> Merge.nodes(line).minus(cloudNodes.get()).isEmpty()),
            fresh);
    // Only Slurm's own files are made of independent lines; a script cannot be merged safely.
    if (merge.hasOwnLines() && (name.contains("/") || !name.endsWith(".conf"))) {
      warn(
          name,
          "has lines of your own, so it stays as it is",
          "delete it to get the generated one");
      return before;
    }
    return merge.merged(line -> overruled(name, line)).getBytes(ISO_8859_1);
  }

  private List<Line> generated(String name) {
    return lines(new String(set.text(name).getBytes(UTF_8), ISO_8859_1));
  }

  private Hostlist cloudNodes(byte[] azure) {
    return Hostlist.concat(
        Stream.concat(
                lines(new String(azure, ISO_8859_1)).stream(),
                set.files().containsKey("azure.conf")
                    ? generated("azure.conf").stream()
                    : Stream.<Line>empty())
            .filter(line -> line.startsWith("NodeName") && Authorship.isPartitionOrNode(line))
            .map(Merge::nodes)
            .toList());
  }

  private void overruled(String name, Line line) {
    String text = LineRecord.text(line);
    warn(
        name,
        "has a line of your own that replaces: "
            + (SourceText.holdsSecret(text) ? line.head().key() : text),
        "keep your line in step by hand, or delete it to get the generated one");
  }

  private void warn(String name, String message, String fix) {
    warnings.accept(
        Diagnostic.warning("own-line", null, folder.resolve(name) + " " + message, fix));
  }
}
