package org.slurmtwin.conf;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.slurmtwin.conf.check.Checker;
import org.slurmtwin.conf.diff.ConfDiff;
import org.slurmtwin.conf.finding.Finding;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.show.Scontrol;
import org.slurmtwin.conf.syntax.Sources;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Internal;
import org.slurmtwin.model.SlurmVersion;

/**
 * A slurm.conf with its includes and the files beside it, as one Slurm release reads them.
 *
 * <pre>{@code
 * Cluster cluster = SlurmConf.read(Path.of("/etc/slurm/slurm.conf")).cluster();
 * }</pre>
 */
public final class SlurmConf {
  private static final int MOST_FAULTS_REPORTED = 200;

  private final Config config;
  private final boolean lenient;

  private SlurmConf(Config config, boolean lenient) {
    this.config = config;
    this.lenient = lenient;
  }

  /** Reads as the newest release does, and as strictly. */
  public static SlurmConf read(Path slurmConf) {
    return reader().read(slurmConf);
  }

  public static Reader reader() {
    return new Reader(SlurmVersion.NEWEST, false, Map.of());
  }

  public Cluster cluster() {
    return config.cluster();
  }

  /** Returns the cluster of the files alone, as far as they can be read without any override. */
  @Internal
  public Cluster clusterWithoutOverrides() {
    return Config.read(config.sources(), config.version()).cluster();
  }

  /** Returns the nodes, partitions and settings as scontrol would print them. */
  @Internal
  @SuppressWarnings("exports")
  public Scontrol scontrol() {
    return new Scontrol(config);
  }

  /** Returns what changes in meaning from this configuration to a newer one. */
  public ConfDiff diff(SlurmConf newer) {
    return new ConfDiff(config, newer.config);
  }

  /** Returns what was read otherwise than written, such as a CPU count that Slurm resets. */
  public List<Diagnostic> warnings() {
    return findings(finding -> !isAdjustment(finding)).map(Finding::diagnostic).toList();
  }

  /**
   * Returns the checker's warnings that bear on a simulation's result, such as a node without
   * RealMemory. They include those of {@link #warnings} that do, and no adjustment.
   */
  public List<Diagnostic> simulationWarnings() {
    return Checker.bearingOnSimulation(config)
        .filter(finding -> !isAdjustment(finding))
        .map(Finding::diagnostic)
        .toList();
  }

  /** Returns the faults of gres.conf for which Slurm loses a node, and a simulation does not. */
  @Internal
  public List<Diagnostic> unsimulatedLosses() {
    // Without the file no rule need be loaded, which keeps the start short.
    return config.gres().isEmpty()
        ? List.of()
        : Checker.unsimulatedLosses(config).map(Finding::diagnostic).toList();
  }

  /** Returns each step that lenient reading took, such as replacing an outdated value. */
  public List<Diagnostic> adjustments() {
    return findings(this::isAdjustment).map(Finding::adjustment).toList();
  }

  private boolean isAdjustment(Finding finding) {
    return lenient && finding.hasWorkaround();
  }

  private Stream<Finding> findings(Predicate<Finding> wanted) {
    return config
        .ordered(config.findings().stream().filter(Finding::concernsCluster).filter(wanted))
        .stream();
  }

  /** How to read. Immutable: each method returns a changed copy. */
  public static final class Reader {
    private final SlurmVersion version;
    private final boolean lenient;
    private final Map<String, String> overrides;

    private Reader(SlurmVersion version, boolean lenient, Map<String, String> overrides) {
      this.version = version;
      this.lenient = lenient;
      this.overrides = overrides;
    }

    public Reader version(SlurmVersion release) {
      return new Reader(release, lenient, overrides);
    }

    /** Goes on past what is only outdated or has no bearing on scheduling, and lists each step. */
    public Reader lenient() {
      return new Reader(version, true, overrides);
    }

    /**
     * Overrides a global key; an empty value gives its default. A bad key or value is refused on
     * reading, however lenient.
     */
    public Reader set(String key, String value) {
      Map<String, String> changed = new LinkedHashMap<>(overrides);
      changed.remove(key);
      changed.put(key, value);
      return new Reader(version, lenient, changed);
    }

    /**
     * Reads a file, or the slurm.conf in a folder.
     *
     * @throws InputException with the faults on which slurmctld would stop
     */
    public SlurmConf read(Path slurmConf) {
      return read(Sources.onDisk(slurmConf));
    }

    /**
     * Reads texts by their file names, starting with {@code slurm.conf}, and never the disk.
     *
     * @throws InputException with the faults on which slurmctld would stop
     */
    public SlurmConf parse(Map<String, String> filesByName) {
      return read(Sources.inMemory(filesByName));
    }

    private SlurmConf read(Sources sources) {
      var conf = new SlurmConf(Config.read(sources, version, overrides), lenient);
      List<Finding> fatal =
          conf.findings(finding -> finding.isFatal() && !conf.isAdjustment(finding)).toList();
      List<Diagnostic> shown = new ArrayList<>();
      fatal.stream().limit(MOST_FAULTS_REPORTED).map(Finding::diagnostic).forEach(shown::add);
      if (fatal.size() > shown.size()) {
        String more = fatal.size() - shown.size() + " more errors are not shown";
        shown.add(Diagnostic.fatal("too-large", null, more, "fix those above first"));
      }
      InputException.throwIfFatal(shown);
      return conf;
    }
  }
}
