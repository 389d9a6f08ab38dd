package org.slurmtwin.simulator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.slurmtwin.io.AtomicFiles;
import org.slurmtwin.simulator.cost.Bill;
import org.slurmtwin.simulator.event.SimulationListener;
import org.slurmtwin.simulator.result.Summary;
import org.slurmtwin.simulator.tally.Tables;
import org.slurmtwin.simulator.tally.gpu.GpusCsv;
import org.slurmtwin.simulator.tally.group.GroupsCsv;
import org.slurmtwin.simulator.timeline.Timeline;

/** Plays a scenario into a result folder. The old files stay whole until the new ones are. */
public final class ResultFolder {
  private static final int SMALL_CLUSTER = 1000;
  private static final int SMALL_WORKLOAD = 10_000;

  /** What the command adds, for a replay. */
  private static final String COMMAND = "command.json";

  private final Path folder;
  private final List<SimulationListener> listeners = new ArrayList<>();
  private final Map<String, Function<Summary, String>> texts = new LinkedHashMap<>();
  private boolean nodeStates;

  private ResultFolder(Path folder) {
    this.folder = folder;
    texts.put("summary.json", Summary::toJson);
  }

  public static ResultFolder at(Path folder) {
    return new ResultFolder(folder);
  }

  /** Writes node_states.csv, timeline.csv and cost/by_vm.csv even for a large run. */
  public ResultFolder withNodeStates() {
    nodeStates = true;
    return this;
  }

  public ResultFolder listen(SimulationListener listener) {
    listeners.add(listener);
    return this;
  }

  /** Adds a file that is made once the run has finished, and replaced together with the others. */
  public ResultFolder withFile(String name, Function<Summary, String> text) {
    texts.put(name, text);
    return this;
  }

  public Summary write(Scenario scenario) throws IOException {
    boolean small =
        scenario.cluster().nodes().size() <= SMALL_CLUSTER
            && scenario.workload().size() <= SMALL_WORKLOAD;
    boolean withNodeStates = nodeStates || small;
    List<String> last = new ArrayList<>(texts.keySet());
    last.add(GroupsCsv.FILE);
    AtomicFiles.checkResults(folder, last.toArray(new String[0]));
    try (var files = new AtomicFiles()) {
      Simulation simulation =
          Simulation.of(scenario).listen(new Tables(files, folder, withNodeStates));
      if (withNodeStates) {
        simulation.listen(new Timeline(files, folder));
      }
      boolean hasGpus = scenario.cluster().gpus() > 0;
      if (hasGpus) {
        simulation.listen(new GpusCsv(files, folder));
      }
      Optional<Bill> bill = simulation.bill();
      if (bill.isPresent()) {
        bill.get().writeTo(files, folder, scenario.start(), withNodeStates);
      }
      listeners.forEach(simulation::listen);
      Summary summary = simulation.run();
      GroupsCsv.write(summary, files, folder);
      for (Map.Entry<String, Function<Summary, String>> text : texts.entrySet()) {
        files
            .open(folder.resolve(text.getKey()))
            .write(text.getValue().apply(summary).getBytes(UTF_8));
      }
      files.commit();
      if (!withNodeStates) { // they would be of another run
        AtomicFiles.removeStale(folder.resolve(Tables.NODE_STATES));
        AtomicFiles.removeStale(folder.resolve(Timeline.FILE));
      }
      if (!texts.containsKey(COMMAND)) {
        AtomicFiles.removeStale(folder.resolve(COMMAND));
      }
      if (!hasGpus) {
        AtomicFiles.removeStale(folder.resolve(GpusCsv.FILE));
      }
      Bill.removeStale(folder, bill.isPresent(), withNodeStates);
      return summary;
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
  }
}
