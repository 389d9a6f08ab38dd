package org.slurmtwin.conf.upgrade;

import static com.google.common.base.Preconditions.checkArgument;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.conf.check.Checker;
import org.slurmtwin.conf.check.rules.Fixes;
import org.slurmtwin.conf.edit.FileChanges;
import org.slurmtwin.conf.finding.Finding;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.syntax.Sources;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.SlurmVersion;

/**
 * Carries a configuration over to a release. Immutable.
 *
 * <pre>{@code
 * Upgrade.to(SlurmVersion.V26_05).from(SlurmVersion.V22_05).plan(path).changes().write();
 * }</pre>
 */
public final class Upgrade {
  /** The warnings that a new release brings. */
  private static final Set<String> OUTDATED =
      Set.of("outdated-key", "outdated-value", "legacy-key", "bad-gres-affinity");

  private final SlurmVersion target;
  private final @Nullable SlurmVersion origin;

  private Upgrade(SlurmVersion target, @Nullable SlurmVersion origin) {
    this.target = target;
    this.origin = origin;
  }

  /**
   * What an upgrade takes.
   *
   * @param findings what is outdated or refused, and each default that changes
   * @param changes the safe fixes, not yet written
   * @param remaining what slurmctld would still refuse after them
   */
  public record Plan(List<Diagnostic> findings, FileChanges changes, List<Diagnostic> remaining) {
    public boolean startsAsItIs() {
      return findings.stream().noneMatch(Diagnostic::isFatal);
    }
  }

  public static Upgrade to(SlurmVersion target) {
    return new Upgrade(target, null);
  }

  /** Names the release in use. Only then are the defaults that change written down as they were. */
  public Upgrade from(SlurmVersion current) {
    checkArgument(current.compareTo(target) <= 0, "%s is newer than %s", current, target);
    return new Upgrade(target, current);
  }

  public Plan plan(Path slurmConf) {
    return plan(Sources.onDisk(slurmConf));
  }

  public Plan plan(Map<String, String> filesByName) {
    return plan(Sources.inMemory(filesByName));
  }

  private Plan plan(Sources sources) {
    List<Finding> before = findings(sources);
    Fixes.Settled fixed = Fixes.settle(sources, before, this::findings, Finding::isSafe);
    return new Plan(
        before.stream().map(Finding::diagnostic).toList(),
        FileChanges.between(sources, fixed.sources()),
        fixed.findings().stream().filter(Finding::isFatal).map(Finding::diagnostic).toList());
  }

  private List<Finding> findings(Sources sources) {
    Config config = Config.read(sources, target);
    Stream<Finding> faults =
        Checker.of(target).enabling("legacy-key").findings(config).stream()
            .filter(finding -> finding.isFatal() || OUTDATED.contains(finding.rule()));
    var defaults = new ChangedDefaults(config, Optional.ofNullable(origin));
    return Stream.concat(faults, defaults.find().stream()).toList();
  }
}
