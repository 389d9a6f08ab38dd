package org.slurmtwin.conf.generate;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.slurmtwin.conf.SlurmConf;
import org.slurmtwin.conf.syntax.SourceText;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Origin;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.model.cloud.ProductConf;

/**
 * The files of a cloud's product, such as ParallelCluster, which passes its user's keys on
 * unchecked.
 */
final class ProductFiles {
  private static final String MAIN = "slurm.conf";

  private final ProductConf product;
  private final SlurmVersion version;
  private final Map<String, List<ProductConf.Line>> lines;
  private final Map<String, ConfigFile> files = new LinkedHashMap<>();

  ProductFiles(ProductConf product, SlurmVersion version) {
    this.product = product;
    this.version = version;
    lines = product.files(version);
    lines.forEach(
        (name, content) ->
            files.put(
                name,
                text("What " + product.product() + " sets up for this cluster.", content).plain()));
  }

  private static Text text(String subject, List<ProductConf.Line> content) {
    Text text = Text.generated(subject);
    content.forEach(line -> text.line(line.text()));
    return text;
  }

  /** Throws {@link InputException} if slurmctld would refuse the user's keys. */
  ConfigSet all() {
    InputException.throwIfFatal(faults(SlurmConf.reader()));
    Map<String, ConfigFile> all = new LinkedHashMap<>(files);
    if (!product.slurmdbd().isEmpty()) {
      String subject =
          "The accounting daemon. SlurmUser must own this file. Add StoragePass if the database has one.";
      all.put("slurmdbd.conf", text(subject, product.slurmdbd()).as(ConfigFile.Kind.SECRET));
    }
    return new ConfigSet(all, version, passwordWarnings());
  }

  /** A simulation passes over the keys that it does not know. */
  ConfigSet forSimulation() {
    InputException.throwIfFatal(faults(SlurmConf.reader().lenient()));
    return new ConfigSet(files, version, List.of());
  }

  /** The file of nodes and partitions, and then those that describe its nodes further. */
  ConfigSet partitions() {
    Map<String, ConfigFile> some = new LinkedHashMap<>();
    some.put(product.partitionFile(), requireNonNull(files.get(product.partitionFile())));
    some.putAll(
        Maps.filterKeys(files, name -> name.startsWith("gres.") || name.startsWith("topology.")));
    return new ConfigSet(
        some,
        version,
        faults(SlurmConf.reader()).stream()
            .map(
                fault ->
                    Diagnostic.warning(
                        fault.rule(),
                        fault.origin(),
                        "slurmctld would not start: " + fault.message(),
                        fault.fix()))
            .toList());
  }

  private Stream<ProductConf.Line> usersLines() {
    return lines.values().stream().flatMap(List::stream).filter(line -> !line.origins().isEmpty());
  }

  private List<Diagnostic> passwordWarnings() {
    return usersLines()
        .filter(line -> SourceText.holdsSecret(line.text()) && !line.text().startsWith("#"))
        .map(
            line ->
                Diagnostic.warning(
                    "password-in-slurm-conf",
                    line.originAt(0)
                        .map(place -> Origin.ofLine(place.file(), place.line(), ""))
                        .orElse(null),
                    "this puts a password in slurm.conf, which all users can read",
                    "record jobs through slurmdbd instead"))
        .toList();
  }

  private List<Diagnostic> faults(SlurmConf.Reader reader) {
    if (usersLines().findAny().isEmpty()) {
      return List.of();
    }
    try {
      var unused = reader.version(version).parse(Maps.transformValues(files, ConfigFile::text));
      return List.of();
    } catch (InputException e) {
      return e.diagnostics().stream()
          .filter(Diagnostic::isFatal)
          .map(this::inUsersFile)
          .distinct()
          .toList();
    }
  }

  private Diagnostic inUsersFile(Diagnostic fault) {
    Origin generated = Objects.requireNonNullElse(fault.origin(), Origin.ofFile(MAIN));
    List<ProductConf.Line> content = lines.getOrDefault(generated.file(), List.of());
    int index = generated.line() - 1 - Text.HEADING_LINES;
    return index < 0 || index >= content.size()
        ? fault
        : content
            .get(index)
            .originAt(generated.column())
            .map(origin -> Diagnostic.fatal(fault.rule(), origin, fault.message(), fault.fix()))
            .orElse(fault);
  }
}
