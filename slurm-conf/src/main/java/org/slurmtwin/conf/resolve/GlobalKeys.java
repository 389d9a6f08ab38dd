package org.slurmtwin.conf.resolve;

import java.util.Map;
import org.slurmtwin.conf.finding.Finding;
import org.slurmtwin.conf.schema.Key;
import org.slurmtwin.conf.schema.Section;
import org.slurmtwin.conf.setting.Overrides;
import org.slurmtwin.conf.syntax.Sources;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.GlobalKeyRules;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.SlurmVersion;

/** Checks a global key that is set in code, by reading it as an override of an empty file. */
public final class GlobalKeys implements GlobalKeyRules {
  private static final Sources SMALLEST =
      Sources.inMemory(
          Map.of(
              "slurm.conf",
              "ClusterName=c\nSlurmctldHost=c\nNodeName=n\nPartitionName=p Nodes=n\n"));

  public GlobalKeys() {}

  @Override
  public Settings set(Settings settings, SlurmVersion version, String key, String value) {
    Config read = Config.read(SMALLEST, version, Map.of(key, value));
    for (Finding finding : read.findings()) {
      // A conflict is judged once the cluster is played, as the next call may settle it.
      if (finding.isFatal() && !finding.rule().equals(GlobalConflicts.RULE)) {
        Diagnostic fault = finding.diagnostic();
        throw new IllegalArgumentException(fault.message() + "; " + fault.fix());
      }
    }
    String name = Section.GLOBAL.find(key).map(Key::name).orElse(key);
    Settings others = settings.without(name).without(Overrides.rivalOf(name));
    Settings given = read.cluster().settings();
    return given.get(name).map(spelt -> others.with(name, spelt)).orElse(others);
  }
}
