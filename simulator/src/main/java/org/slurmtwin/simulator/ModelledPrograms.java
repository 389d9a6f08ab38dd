package org.slurmtwin.simulator;

import java.util.ArrayList;
import java.util.List;
import org.slurmtwin.simulator.cloud.CloudSettings;
import org.slurmtwin.simulator.cloud.VmTraits;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.tally.Figures;
import org.slurmtwin.simulator.tally.Tally;
import org.slurmtwin.simulator.world.scenario.Action;
import org.slurmtwin.simulator.world.scenario.FaultType;

/**
 * The controller says of each program in slurm.conf that it is taken to succeed at once. This drops
 * that note for the programs and plugins that the scenario does model.
 */
record ModelledPrograms(Tally notes, List<String> keys) implements Tally {
  static Tally of(Scenario scenario, Tally notes) {
    List<String> keys = new ArrayList<>();
    if (scenario.cloud().gives(VmTraits.Step.PROLOG)) {
      keys.add("Prolog:");
    }
    if (breaksNodes(scenario)) {
      keys.add("HealthCheckProgram:");
    }
    scenario.plugins().submitFilter().ifPresent(filter -> keys.add("JobSubmitPlugins"));
    scenario.plugins().siteFactor().ifPresent(factor -> keys.add("PrioritySiteFactorPlugin"));
    return keys.isEmpty() ? notes : new ModelledPrograms(notes, keys);
  }

  private static boolean breaksNodes(Scenario scenario) {
    CloudSettings cloud = scenario.cloud();
    return cloud.scripts().slurmdBeforeSetup()
        || cloud.traits().rate(VmTraits.Hazard.BREAK) > 0
        || cloud.arrays().stream().anyMatch(array -> array.traits().rate(VmTraits.Hazard.BREAK) > 0)
        || scenario.events().stream()
            .anyMatch(
                event ->
                    event.action() instanceof Action.Fault fault
                        && fault.type() == FaultType.BREAK);
  }

  @Override
  public void on(Event event) {
    if (!(event instanceof Event.NotModelled note
        && keys.stream().anyMatch(note.what()::startsWith))) {
      notes.on(event);
    }
  }

  @Override
  public void report(Figures figures) {
    notes.report(figures);
  }
}
