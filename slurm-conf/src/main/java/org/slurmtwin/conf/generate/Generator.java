package org.slurmtwin.conf.generate;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.io.InputFiles;
import org.slurmtwin.io.TextFiles;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.model.cloud.ProductConf;
import org.slurmtwin.model.cyclecloud.SlurmOption;
import org.slurmtwin.model.cyclecloud.SlurmOptions;

/**
 * Turns a cluster's description into Slurm's files. Immutable; nothing is read or written.
 *
 * <pre>{@code
 * ConfigSet set = Generator.of(cluster).version(SlurmVersion.V24_11).all();
 * set.planFor(Path.of("/etc/slurm")).apply();
 * }</pre>
 */
public final class Generator {
  private final CloudCluster cluster;
  private final @Nullable SlurmVersion version;
  private final boolean manual;
  private final boolean filled;

  private Generator(
      CloudCluster cluster, @Nullable SlurmVersion version, boolean manual, boolean filled) {
    this.cluster = cluster;
    this.version = version;
    this.manual = manual;
    this.filled = filled;
  }

  public static Generator of(CloudCluster cluster) {
    return new Generator(cluster, null, false, false);
  }

  /** Sets the release. The default is the description's, or else the newest. */
  public Generator version(SlurmVersion release) {
    return new Generator(cluster, release, manual, filled);
  }

  /** Declares nodes as FUTURE and turns power saving off, as a negative SuspendTime does. */
  public Generator manual() {
    if (cluster.slurm() instanceof ProductConf product) {
      throw new InputException(
          Diagnostic.fatal(
              "bad-option",
              null,
              product.product() + " has no nodes that are started by hand",
              "leave out --manual"));
    }
    return new Generator(cluster, version, true, filled);
  }

  /** Writes out the nodes of dynamic arrays, as many as their limits allow. */
  public Generator fillingDynamic() {
    return new Generator(cluster, version, manual, true);
  }

  /**
   * Returns this generator, made {@link #manual} if a folder's slurm.conf turns power saving off.
   */
  public Generator matching(Path folder) {
    return cluster.slurm() instanceof SlurmOptions
            && new Folder(folder, release(new ArrayList<>())).scalesManually()
        ? manual()
        : this;
  }

  /**
   * Returns the file of nodes and partitions, which comes first, and gres.conf. For CycleCloud that
   * is azure.conf, as {@code azslurm scale} writes it.
   */
  public ConfigSet partitions() {
    if (cluster.slurm() instanceof ProductConf product) {
      return filesOf(product).partitions();
    }
    Target target = target();
    return finish(target, new PartitionFiles(target).files());
  }

  /** Returns the whole configuration. */
  public ConfigSet all() {
    if (cluster.slurm() instanceof ProductConf product) {
      return filesOf(product).all();
    }
    Target target = target();
    Map<String, ConfigFile> files = controllerFiles(target);
    files.putAll(new AccountingFiles(target).database());
    files.putAll(new HostFiles(target).files());
    return finish(target, files);
  }

  /** Returns what slurmctld reads, with dynamic arrays filled. Needs no password and holds none. */
  public ConfigSet forSimulation() {
    if (cluster.slurm() instanceof ProductConf product) {
      return filesOf(product).forSimulation();
    }
    Target target = fillingDynamic().target();
    return finish(target, controllerFiles(target));
  }

  /** Returns, in words, how each node count and each figure of a node came about. */
  public String explain() {
    return Explanation.of(cluster);
  }

  /** Tells whether the machines in a file of {@code slurmd -C} output would register. */
  public List<Registration> check(Path slurmdOutput) throws IOException {
    String text = TextFiles.read(slurmdOutput, InputFiles.MOST_BYTES);
    String conf = forSimulation().text("slurm.conf");
    boolean byHand = cluster.slurm() instanceof SlurmOptions && target().manual();
    return Registration.check(
        new Target(cluster, SlurmVersion.NEWEST, byHand, filled, new ArrayList<>()),
        Settings.ofOptions(new ExtraConfig(conf).value("SlurmctldParameters").orElse("")),
        slurmdOutput.toString(),
        text);
  }

  private static Map<String, ConfigFile> controllerFiles(Target target) {
    Map<String, ConfigFile> files = new LinkedHashMap<>(new MainFiles(target).files());
    files.putAll(new PartitionFiles(target).files());
    files.put("accounting.conf", new AccountingFiles(target).client());
    return files;
  }

  private ProductFiles filesOf(ProductConf product) {
    return new ProductFiles(product, Objects.requireNonNullElse(version, SlurmVersion.NEWEST));
  }

  private SlurmOptions options() {
    return (SlurmOptions) cluster.slurm();
  }

  private Target target() {
    List<Diagnostic> diagnostics = new ArrayList<>();
    String suspendTime =
        ExtraConfig.of(options())
            .value("SuspendTime")
            .orElse(options().text(SlurmOption.SUSPEND_TIME));
    return new Target(
        cluster,
        release(diagnostics),
        manual || Folder.meansNever(suspendTime),
        filled,
        diagnostics);
  }

  private SlurmVersion release(List<Diagnostic> diagnostics) {
    String stated = options().text(SlurmOption.VERSION);
    if (version != null || stated.isEmpty()) {
      return Objects.requireNonNullElse(version, SlurmVersion.NEWEST);
    }
    String release = stated.substring(0, "26.05".length());
    SlurmVersion nearest =
        Arrays.stream(SlurmVersion.values())
            .filter(known -> known.toString().compareTo(release) >= 0)
            .findFirst()
            .orElse(SlurmVersion.NEWEST);
    if (!nearest.toString().equals(release)) {
      diagnostics.add(
          Diagnostic.warning(
              "unknown-release",
              null,
              "slurm.version " + stated + " is no release known here; writing for " + nearest,
              "choose one with --slurm-version"));
    }
    return nearest;
  }

  private static ConfigSet finish(Target target, Map<String, ConfigFile> files) {
    InputException.throwIfFatal(target.diagnostics());
    return new ConfigSet(files, target.version(), target.diagnostics());
  }
}
