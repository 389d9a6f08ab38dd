package org.slurmtwin.simulator;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.slurmtwin.conf.edit.ConfWriter;
import org.slurmtwin.io.JsonWriter;
import org.slurmtwin.io.Shell;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Internal;
import org.slurmtwin.simulator.sections.OffersWriter;
import org.slurmtwin.simulator.sections.SettingsWriter;
import org.slurmtwin.simulator.world.scenario.Action;

/**
 * Writes a scenario, but for its jobs, as the keys of a scenario file and the files that they name.
 */
@Internal
public final class ScenarioWriter {
  private final Map<String, Object> keys = new LinkedHashMap<>();
  private final Map<String, String> files = new LinkedHashMap<>();
  private final boolean cloudIsExact;

  /**
   * Throws {@link InputException} or {@link IllegalArgumentException} if no file can hold the
   * cluster.
   */
  public ScenarioWriter(Scenario scenario) {
    files.putAll(ConfWriter.write(scenario.cluster()));
    keys.put("conf", "slurm.conf");
    keys.putAll(SettingsWriter.keys(scenario.cloud(), scenario.ha(), scenario.checkpoints()));
    OffersWriter.Written cloud = OffersWriter.write(scenario.cloud(), scenario.cluster());
    cloudIsExact = cloud.isExact();
    if (!cloud.keys().isEmpty()) {
      keys.put("cloud", cloud.keys());
    }
    if (!scenario.poweredUp().isEmpty()) {
      keys.put("powered_up", scenario.poweredUp().toString());
    }
    keys.put("events", scenario.events().stream().map(this::event).toList());
  }

  /** The jobs that a scenario's events name, which must therefore stay in its workload. */
  public static Stream<String> namedJobs(Scenario scenario) {
    return scenario.events().stream().flatMap(event -> event.action().namedJobs().stream());
  }

  /** The keys as JSON, which is YAML too. */
  public String keys() {
    return JsonWriter.indented(keys);
  }

  public Map<String, String> files() {
    return files;
  }

  /** False if the cloud has sizes or limits that the keys cannot give. */
  public boolean cloudIsExact() {
    return cloudIsExact;
  }

  private Map<String, Object> event(Scenario.Timed event) {
    Map<String, Object> entry =
        JsonWriter.object("at", event.second() + "s", "do", line(event.action()));
    event.perHour().ifPresent(rate -> entry.put("rate", SettingsWriter.rate(rate)));
    event.lasts().ifPresent(lasts -> entry.put("for", lasts.toString()));
    return entry;
  }

  private String line(Action action) {
    if (action instanceof Action.Command command) {
      return command.line();
    } else if (action instanceof Action.Reconfigure again) {
      return "scontrol reconfigure" + again.cluster().map(this::inOwnFolder).orElse("");
    } else if (action instanceof Action.SetKey set) {
      return "set-key " + Shell.quote(set.label()) + " " + set.hosts();
    } else if (action instanceof Action.DynamicNode join) {
      return "slurmd -Z -N " + join.createdHosts() + " --conf " + Shell.quote(join.conf());
    } else if (action instanceof Action.FutureNode join) {
      return "slurmd "
          + Shell.quote("-F" + join.feature())
          + (join.host().isEmpty() ? "" : " -N " + join.host());
    }
    return action.toString();
  }

  private String inOwnFolder(Cluster changed) {
    String folder = "reconfigured-" + files.size() + "/";
    ConfWriter.write(changed).forEach((name, text) -> files.put(folder + name, text));
    return " " + folder + "slurm.conf";
  }
}
