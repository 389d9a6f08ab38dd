package org.slurmtwin.study.search;

import java.util.EnumSet;
import java.util.Set;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.policy.SchedulingPolicy;
import org.slurmtwin.simulator.sections.SettingsWriter;

/** What a trial may have that its saved files do not, and the call that gives it again. */
enum UnsavedPart {
  CLOUD("cloud", ".withScenario(it -> it.withCloud(yours))"),
  ACCOUNTS("accounting database", ".withScenario(it -> it.withAccounts(yours))"),
  AUTOSCALER("autoscaler", ".withAutoscaler(yours)"),
  POLICY("scheduling policy", ".withPolicy(yours)"),
  PLUGINS("scheduler's plugin code", ".withPlugins(yours)");

  final String noun;
  final String call;

  UnsavedPart(String noun, String call) {
    this.noun = noun;
    this.call = call;
  }

  /** The parts that are code, which no file can hold. */
  static Set<UnsavedPart> codeIn(Scenario scenario) {
    Set<UnsavedPart> parts = EnumSet.noneOf(UnsavedPart.class);
    if (scenario
        .cloud()
        .autoscaler()
        .filter(own -> SettingsWriter.nameOf(own).isEmpty())
        .isPresent()) {
      parts.add(AUTOSCALER);
    }
    if (!scenario.policy().equals(SchedulingPolicy.slurm())) {
      parts.add(POLICY);
    }
    if (!scenario.plugins().isEmpty()) {
      parts.add(PLUGINS);
    }
    return parts;
  }
}
