package org.slurmtwin.cli.topology;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.cli.common.SlurmVersionOption;
import org.slurmtwin.conf.topology.TopologyFile;
import org.slurmtwin.io.AtomicFiles;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.topology.draw.TopologyDrawing;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Where the result of a topology command goes, and in what form. */
final class TopologyOutput {

  enum Format {
    CONF,
    YAML,
    TEXT,
    DOT
  }

  @SuppressWarnings("NullAway.Init")
  @Spec(Spec.Target.MIXEE)
  CommandSpec spec;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Replace this file, instead of printing.")
  private @Nullable Path file;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "conf, yaml, or a drawing: text or dot. Default: by the name after -o.")
  private @Nullable Format format;

  @Mixin private final SlurmVersionOption version = new SlurmVersionOption();

  /** A file of which the result is a new version. */
  private record Original(Path path, String text, boolean isYaml) {}

  private @Nullable Original original;
  private @Nullable Path edited;

  /** The same for a file that -o may name, to update it in place. */
  TopologyFile readToEdit(Path path) throws IOException {
    edited = path;
    return readToRewrite(path);
  }

  /** Reads a file of which the result is a new version. */
  TopologyFile readToRewrite(Path path) throws IOException {
    String text = TopologyInput.text(path);
    TopologyFile read = TopologyFile.read(path.toString(), text);
    original = new Original(path, text, read.isYaml());
    return read;
  }

  SlurmVersion version() {
    return version.orNewest();
  }

  PrintWriter out() {
    return spec.commandLine().getOut();
  }

  void warn(List<Diagnostic> warnings) {
    warnings.forEach(spec.commandLine().getErr()::println);
    spec.commandLine().getErr().flush();
  }

  /** Writes or prints topologies, in the form that they came in unless another is asked for. */
  void emit(TopologyFile topologies) throws IOException {
    emit(topologies, formatOf(topologies));
  }

  void emit(TopologyFile topologies, Format usual) throws IOException {
    String text = save(topologies, usual);
    if (file == null) {
      out().print(text);
    }
  }

  /** Checks that the topologies can be written, and writes them if there is a file to write. */
  void save(TopologyFile topologies) throws IOException {
    save(topologies, formatOf(topologies));
  }

  private String save(TopologyFile topologies, Format usual) throws IOException {
    String text =
        switch (format == null ? byName(usual) : format) {
          case CONF -> text(new TopologyFile(false, List.of(topologies.choose(""))));
          case YAML -> text(new TopologyFile(true, topologies.topologies()));
          case TEXT -> TopologyDrawing.text(topologies.topologies());
          case DOT -> TopologyDrawing.dot(topologies.topologies());
        };
    if (file != null && edited != null && Files.exists(file) && Files.isSameFile(file, edited)) {
      AtomicFiles.edit(file, text);
    } else if (file != null) {
      AtomicFiles.write(file, text);
    }
    return text;
  }

  private String text(TopologyFile next) {
    if (original != null && original.isYaml == next.isYaml()) {
      return next.rewrite(original.text, version());
    }
    if (original != null) {
      warn(TopologyFile.losses(original.path.toString(), original.text).stream().toList());
    }
    return next.rewrite("", version());
  }

  private Format byName(Format otherwise) {
    String name = file == null ? "" : file.toString();
    if (TopologyFile.hasYamlName(name)) {
      return Format.YAML;
    }
    if (name.endsWith(".dot") || name.endsWith(".gv")) {
      return Format.DOT;
    }
    return name.endsWith(".conf") ? Format.CONF : otherwise;
  }

  private static Format formatOf(TopologyFile topologies) {
    return topologies.isYaml() ? Format.YAML : Format.CONF;
  }
}
