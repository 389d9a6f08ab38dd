package example;

import java.nio.file.Path;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.Simulation;
import org.slurmtwin.simulator.result.Summary;

/** Replays a scenario as it is, and again with nodes that stay on for longer. */
public final class Replay {
  private Replay() {}

  public static void main(String[] args) {
    System.out.println("Seconds of mean wait saved: " + waitSaved(Path.of(args[0])));
  }

  static double waitSaved(Path file) {
    Scenario scenario = Scenario.read(file);
    Summary today = Simulation.of(scenario).run();
    Scenario patient = scenario.withCluster(scenario.cluster().with("SuspendTime", "7200"));
    Summary changed = Simulation.of(patient).run();
    System.out.println(today + "\n\n" + changed);
    return today.meanWait() - changed.meanWait();
  }
}
